<script lang="ts">
  import QueryBlocks from '../blocks/QueryBlocks.svelte';
  import ModelSelect from '../leaderboard/ModelSelect.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
  import Card from '../ui/Card.svelte';
</script>

<WithModels text="This pane works through a model’s comparable R², row by row.">
  {#snippet children(models, active)}
    <Card title="How comparable R² arises">
      {#snippet actions()}
        <ModelSelect label="Model" {models} value={active} />
      {/snippet}
      <QueryBlocks name="modelWorkedRSquared" args={{ model: active }} />
    </Card>
  {/snippet}
</WithModels>
