<script lang="ts">
  import ChosenModels from './ChosenModels.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
</script>

<WithModels text="The models’ coefficients will stand side by side here.">
  {#snippet children(models, active)}
    <ChosenModels label="Side by side" result="side-by-side" {models} {active} />
  {/snippet}
</WithModels>
