<script lang="ts">
  import ChosenModels from './ChosenModels.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
</script>

<WithModels text="Each model’s predictions will be drawn here, on the response’s own scale.">
  {#snippet children(models, active)}
    <ChosenModels label="Observed against predicted" result="predicted-charts" {models} {active} />
  {/snippet}
</WithModels>
