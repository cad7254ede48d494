<script lang="ts">
  import Forms from './Forms.svelte';
  import Card from '../ui/Card.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
</script>

<WithModels text="A model’s forms, with and without logs, will be drawn over each other here.">
  {#snippet children(_, active)}
    <Card title="Forms of the chosen model"><Forms model={active} /></Card>
  {/snippet}
</WithModels>
