<script lang="ts">
  import Header from "../components/Header.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Switch from "../components/Switch.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { api, type Preset, type ToolSwitch } from "../lib/bindings";
  import { save } from "../lib/feedback.svelte";
  import { query } from "../lib/query.svelte";

  const switches = query(["settings"], api.switches);
  const PRESETS: [Preset | null, string][] = [
    ["all", "全部打开"],
    ["writing", "写作"],
    ["revising", "修改"],
    ["auditing", "审稿"],
    ["setup", "建书"],
    [null, "全部关闭"],
  ];

  function presetOf(tools: ToolSwitch[]): Preset | null | undefined {
    const wants = (preset: Preset | null, tool: ToolSwitch): boolean =>
      preset === "all" || tool.presets.some((own) => own === preset);
    return PRESETS.find(([preset]) =>
      tools.every((tool) => tool.alwaysOn || tool.enabled === wants(preset, tool)),
    )?.[0];
  }

  const change = (saving: Promise<null>): Promise<unknown> => save(saving, ["settings"]);
</script>

<Header title="工具开关" about="决定模型能做哪些事。改动马上生效，对所有的书都一样。" />
<Loaded from={switches}>
  {#snippet children({ tools, enabled, rawWriting, lockSwitches, allowPurge })}
    <Tabs
      label="成组开关"
      options={PRESETS}
      value={presetOf(tools)}
      onchange={(preset) => change(api.applyPreset(preset ?? null))}
    />
    <ul class="card flush">
      <Switch
        label="不许模型自己打开工具"
        about="你关掉的工具，只有你能在这里再打开；容差也只有你能改。"
        on={lockSwitches}
        onchange={(on) => change(api.setSwitch("lockSwitches", on))}
      />
      <Switch
        label="允许文风检查与修改清单"
        about="旧版的总开关，只管这两项；写入、导入和资料都不受它影响。"
        on={enabled}
        onchange={(on) => change(api.setSwitch("enabled", on))}
      />
      <Switch
        label="非净化模式"
        about="提醒模型把场面写完，不用省略号、跳场或总结带过。"
        on={rawWriting}
        onchange={(on) => change(api.setRawWriting(on))}
      />
      <Switch
        label="允许模型清空回收站"
        about="关着时，模型删掉的书总能找回来。"
        on={allowPurge}
        onchange={(on) => change(api.setSwitch("allowPurge", on))}
      />
    </ul>
    {#each new Set(tools.map((tool) => tool.group)) as group (group)}
      <h2>{group}</h2>
      <ul class="card flush">
        {#each tools.filter((tool) => tool.group === group) as tool (tool.name)}
          <Switch
            label={tool.title}
            about={tool.about}
            on={tool.enabled}
            fixed={tool.alwaysOn}
            onchange={(on) => change(api.setTool(tool.name, on))}
          />
        {/each}
      </ul>
    {/each}
  {/snippet}
</Loaded>
