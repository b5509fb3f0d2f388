<!-- A chapter's changes, or its whole earlier versions. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Tabs from "../../components/Tabs.svelte";
  import ChangeBrowser from "../changes/ChangeBrowser.svelte";
  import Versions from "./Versions.svelte";

  interface Props {
    book: string;
    chapter: string;
    hash: string;
    /** A sync client's copies are among the versions, and are what the author has come for. */
    hasCopies: boolean;
  }

  const { book, chapter, hash, hasCopies }: Props = $props();
  let showsVersions = $state(untrack(() => hasCopies));
</script>

{#snippet lead()}
  <Tabs
    label="怎么看历史"
    options={[
      [false, "逐次看"],
      [true, "旧版本"],
    ]}
    value={showsVersions}
    onchange={(chosen) => (showsVersions = chosen)}
  />
{/snippet}

{#if showsVersions}
  <Versions {book} {chapter} {hash} {lead} />
{:else}
  <ChangeBrowser {book} {chapter} {lead} />
{/if}
