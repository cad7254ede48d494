<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Live } from '../state/live.svelte';
  import { session } from '../state/session.svelte';
  import Button from './Button.svelte';
  import Callout from './Callout.svelte';

  const { of: answer, children }: { of: Live<Value>; children: Snippet<[Value]> } = $props();
</script>

<div class={['stack', { stage: answer.isStage }]} aria-busy={answer.pending || session.commandsPending > 0}>
  {#if answer.problem}
    <Callout tone="error">{answer.problem.message}</Callout>
  {:else if answer.cancelled}
    <Callout tone="info">
      Stopped. <Button variant="link" onclick={answer.retry}>Compute again</Button>
    </Callout>
  {:else if answer.value !== undefined}
    {@render children(answer.value)}
  {:else if answer.pending}
    <p class="waiting muted">Computing…</p>
  {/if}
</div>

<style>
  /* Both wait a moment, so that a quick answer does not flicker. */
  [aria-busy='true']:where(:not(.stage)) {
    opacity: 0.55;
    transition: opacity 150ms 300ms;
  }
  :global([aria-busy='true']) [aria-busy='true'] {
    opacity: 1;
  }
  .waiting {
    padding: 24px;
    text-align: center;
    animation: appear 150ms 300ms backwards;
  }
</style>
