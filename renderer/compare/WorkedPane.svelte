<script lang="ts">
  import Result from '../blocks/Result.svelte';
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
      <Result id="worked" />
    </Card>
  {/snippet}
</WithModels>
