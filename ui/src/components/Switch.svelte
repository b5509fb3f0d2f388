<script lang="ts">
  interface Props {
    label: string;
    about: string;
    on: boolean;
    fixed?: boolean;
    onchange: (on: boolean) => unknown;
  }

  const { label, about, on, fixed = false, onchange }: Props = $props();
  const id = $props.id();
</script>

<li class="line">
  <div class="grow">
    <label for={id}>{label}</label>
    <p class="muted" id="{id}-about">{about}</p>
  </div>
  <span class="muted" aria-hidden="true">{fixed ? "常开" : on ? "开" : "关"}</span>
  <button
    {id}
    role="switch"
    aria-label={label}
    aria-describedby="{id}-about"
    aria-checked={on}
    disabled={fixed}
    onclick={() => onchange(!on)}
  ></button>
</li>

<style>
  li {
    padding: 9px 18px;
  }

  button {
    flex: none;
    width: 38px;
    height: 22px;
    padding: 2px;
    border-radius: 11px;
    background-color: var(--side);
  }

  button::before {
    display: block;
    width: 16px;
    height: 16px;
    border-radius: 50%;
    background: var(--muted);
    content: "";
    transition: translate 0.12s;
  }

  button[aria-checked="true"] {
    border-color: var(--accent);
    background-color: var(--accent);
  }

  button[aria-checked="true"]::before {
    background: var(--on-accent);
    translate: 16px;
  }
</style>
