<script lang="ts" module>
  const shown = $state({ isJournal: false });
</script>

<script lang="ts">
  import WithModels from '../leaderboard/WithModels.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import ChosenModels from './ChosenModels.svelte';
  import JournalTable from './JournalTable.svelte';

  const LAYOUTS = [
    { value: false, label: 'For comparing' },
    { value: true, label: 'Journal table' },
  ];
</script>

<WithModels text="The models’ coefficients will stand side by side here.">
  {#snippet children(models, active)}
    <Toolbar>
      <Segmented label="Table" options={LAYOUTS} bind:value={shown.isJournal} />
      <span class="muted">
        {shown.isJournal
          ? 'Each model is fitted to all the rows that it can use.'
          : 'Models of one response are fitted to the rows that they share.'}
      </span>
    </Toolbar>
    {#if shown.isJournal}
      <JournalTable />
    {:else}
      <ChosenModels label="Side by side" result="side-by-side" {models} {active} />
    {/if}
  {/snippet}
</WithModels>
