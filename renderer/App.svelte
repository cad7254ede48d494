<script lang="ts">
  import { BitsConfig, Tooltip } from 'bits-ui';
  import { reloading } from './data/reloading.svelte';
  import NewExperiment from './experiment/NewExperiment.svelte';
  import Banner from './shell/Banner.svelte';
  import FileDrop from './shell/FileDrop.svelte';
  import Progress from './shell/Progress.svelte';
  import Recovery from './shell/Recovery.svelte';
  import { rehearse } from './shell/rehearsal';
  import Welcome from './shell/Welcome.svelte';
  import Workbench from './shell/Workbench.svelte';
  import { session } from './state/session.svelte';

  const serial = $derived(session.state.project?.serial);
  rehearse();
</script>

<!-- Menus and dialogs open inside the landmark that screen readers are in. -->
<BitsConfig defaultPortalTo="main">
  <Tooltip.Provider delayDuration={350}>
    <div>
      <Recovery />
      {#if serial === undefined}
        <Welcome><Banner /></Welcome>
      {:else}
        {#key serial}<Workbench><Banner /></Workbench>{/key}
      {/if}
    </div>
    {#each reloading.review ? [reloading.review] : [] as review (review)}
      {#await review.guessCount ? import('./data/dialogs/SameRecordsDialog.svelte') : import('./data/dialogs/ReloadDialog.svelte') then { default: ReviewDialog }}
        <ReviewDialog {review} />
      {/await}
    {/each}
    <NewExperiment />
    <Progress />
    <FileDrop />
  </Tooltip.Provider>
</BitsConfig>

<style>
  div {
    display: flex;
    flex-direction: column;
    height: 100vh;
    overflow: hidden;
  }
</style>
