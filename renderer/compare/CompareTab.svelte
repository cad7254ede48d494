<script lang="ts">
  import BestPane from '../search/BestPane.svelte';
  import { BEST_PANE } from '../search/finder.svelte';
  import SearchPane from '../search/SearchPane.svelte';
  import { live } from '../state/live.svelte';
  import Panes from '../ui/Panes.svelte';
  import BackTransformChoice from './BackTransformChoice.svelte';
  import CoefficientsPane from './CoefficientsPane.svelte';
  import FormsOverlayPane from './FormsOverlayPane.svelte';
  import LeaderboardPane from './LeaderboardPane.svelte';
  import NestedTestsPane from './NestedTestsPane.svelte';
  import PredictionsPane from './PredictionsPane.svelte';
  import WorkedPane from './WorkedPane.svelte';

  const PANES = {
    Leaderboard: LeaderboardPane,
    Coefficients: CoefficientsPane,
    Predictions: PredictionsPane,
    Forms: FormsOverlayPane,
    'F tests': NestedTestsPane,
    'Nested tests': NestedTestsPane,
    'Comparable R²': WorkedPane,
    Search: SearchPane,
    [BEST_PANE]: BestPane,
  };
  const kind = live('comparePanes', () => ({}));
  const names = $derived.by(() => {
    const { hasFTests = true, hasWorkedExample = true } = kind.value ?? {};
    const hidden = [hasFTests ? 'Nested tests' : 'F tests', hasWorkedExample ? '' : 'Comparable R²'];
    return Object.keys(PANES).filter((name) => !hidden.includes(name)) as (keyof typeof PANES)[];
  });
</script>

<div class="page">
  <Panes tab="Compare" {names}>
    {#snippet actions()}<BackTransformChoice />{/snippet}
    {#snippet children(name)}
      {const Pane = $derived(PANES[name])}
      <Pane />
    {/snippet}
  </Panes>
</div>
