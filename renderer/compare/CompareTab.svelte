<script lang="ts">
  import Panes from '../ui/Panes.svelte';
  import LeaderboardPane from './LeaderboardPane.svelte';

  const PANES = {
    Leaderboard: LeaderboardPane,
  };
  const names = Object.keys(PANES) as (keyof typeof PANES)[];
</script>

<div class="page">
  <Panes tab="Compare" {names}>
    {#snippet children(name)}
      {const Pane = $derived(PANES[name])}
      <Pane />
    {/snippet}
  </Panes>
</div>
