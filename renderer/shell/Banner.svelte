<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { applyFix } from '../blocks/fix';
  import { session } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import IconButton from '../ui/IconButton.svelte';

  let isRescuing = $state(false);
  /** A press that leaves a field changes the banner, which would move what was pressed away from the release. */
  let held: { banner: typeof session.banner } | undefined = $state.raw();
  const banner = $derived((held ?? session).banner);
  const release = (): void => (held = undefined);
</script>

<svelte:window
  onpointerdowncapture={() => (held = { banner: session.banner })}
  onpointerupcapture={() => setTimeout(release)}
  onpointercancelcapture={release}
  onpointermovecapture={({ buttons }) => buttons || release()}
  oncontextmenucapture={release}
  onchangecapture={({ target }) => target instanceof HTMLSelectElement && release()}
/>

{#if banner}
  {const { tone, text, fix } = $derived(banner)}
  <div class={tone} role={tone === 'error' ? 'alert' : 'status'}>
    <p>{text}</p>
    {#if fix}<Button onclick={() => applyFix(fix)}>{fix.label}</Button>{/if}
    {#if session.refused?.text === text}
      <Button onclick={() => (isRescuing = true)}>Import settings…</Button>
    {/if}
    <IconButton icon={X} label="Dismiss" small onclick={() => (session.banner = null)} />
  </div>
{/if}

{#if isRescuing && session.refused}
  {#await import('../data/dialogs/ImportDialog.svelte') then { default: ImportDialog }}
    <ImportDialog initial={{}} refused={session.refused} onclose={() => (isRescuing = false)} />
  {/await}
{/if}

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: 12px;
    padding: 6px 12px 6px 16px;
    border-bottom: 1px solid var(--border);
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .error {
    background: var(--error-surface);
    color: var(--error-text);
  }
  p {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
