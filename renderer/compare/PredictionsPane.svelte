<script lang="ts">
  import FormsPane from '../model/FormsPane.svelte';
  import Card from '../ui/Card.svelte';
  import ChosenModels from './ChosenModels.svelte';
  import WithModels from './WithModels.svelte';
</script>

<WithModels text="Each model’s predictions will be drawn here, on the response’s own scale.">
  {#snippet children(models, active)}
    <ChosenModels label="Observed against predicted" query="predictedCharts" {models} {active} />
    <Card title="Forms of the chosen model"><FormsPane model={active} /></Card>
  {/snippet}
</WithModels>
