<script lang="ts">
  import NestedTests from './NestedTests.svelte';
  import Card from '../ui/Card.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
</script>

<WithModels
  text="When one model contains another, a test here says whether its extra terms earn their place."
>
  <Card title="Nested models"><NestedTests /></Card>
</WithModels>
