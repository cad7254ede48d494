<script lang="ts">
  import Result from '../blocks/Result.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
  import Card from '../ui/Card.svelte';
</script>

<WithModels text="The jackknife predicts each row from a fit to all the others.">
  <Card label="Jackknife results"><Result id="jackknife" /></Card>
</WithModels>
