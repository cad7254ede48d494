<script lang="ts">
  import NestedPane from './NestedPane.svelte';
  import { live } from '../state/live.svelte';
  import Panes from '../ui/Panes.svelte';
  import FoldsPane from './FoldsPane.svelte';
  import HoldOutPane from './HoldOutPane.svelte';
  import JackknifePane from './JackknifePane.svelte';
  import NewDataPane from './NewDataPane.svelte';

  const PANES = {
    'Cross-validation': FoldsPane,
    Nested: NestedPane,
    Jackknife: JackknifePane,
    'Hold-out': HoldOutPane,
    'New data': NewDataPane,
  };
  const settings = live('validationSettings', () => ({}));
  const stage = $derived(`${settings.value?.holdOut} ${settings.value?.newData}`);
  let page: HTMLElement;

  // Sealing, opening and choosing a file each remove the button that did it. The keyboard carries on from the pane.
  $effect(() => {
    void stage;
    const frame = requestAnimationFrame(() => {
      if (document.activeElement === document.body)
        page.querySelector<HTMLElement>('[role=tabpanel]')?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  });

  const names = Object.keys(PANES) as (keyof typeof PANES)[];
</script>

<div class="page" bind:this={page}>
  <Panes tab="Validate" {names}>
    {#snippet children(name)}
      {const Pane = $derived(PANES[name])}
      <Pane />
    {/snippet}
  </Panes>
</div>
