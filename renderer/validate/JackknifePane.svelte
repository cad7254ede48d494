<script lang="ts">
  import Result from '../compare/Result.svelte';
  import WithModels from '../compare/WithModels.svelte';
  import Card from '../ui/Card.svelte';
</script>

<WithModels text="The jackknife predicts each row from a fit to all the others.">
  <Card label="Jackknife results"><Result name="jackknife" args={{}} /></Card>
</WithModels>
