<script lang="ts">
  import NestedPane from '../search/NestedPane.svelte';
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
  const names = Object.keys(PANES) as (keyof typeof PANES)[];
</script>

<div class="page">
  <Panes tab="Validate" {names}>
    {#snippet children(name)}
      {const Pane = $derived(PANES[name])}
      <Pane />
    {/snippet}
  </Panes>
</div>
