<script lang="ts">
  import FormsPane from '../model/panes/FormsPane.svelte';
  import Card from '../ui/Card.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
</script>

<WithModels text="A model’s forms, with and without logs, will be drawn over each other here.">
  {#snippet children(_, active)}
    <Card title="Forms of the chosen model"><FormsPane model={active} /></Card>
  {/snippet}
</WithModels>
