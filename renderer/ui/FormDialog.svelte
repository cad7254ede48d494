<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '../../electron/api';
  import Callout from './Callout.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    /** The main button's label. */
    verb: string;
    width?: string;
    /** The dialog closes unless this gives a problem, which it shows until a field is changed. */
    apply: () => Promise<Problem | undefined>;
    onclose: () => void;
    children: Snippet;
  }

  const { title, verb, width, apply, onclose, children }: Props = $props();
  let problem: Problem | undefined = $state();

  async function submit(): Promise<void> {
    problem = await apply();
    if (!problem) onclose();
  }
</script>

<Dialog {title} {verb} {width} {onclose} onsubmit={submit} oninput={() => (problem = undefined)}>
  {@render children()}
  {#if problem}<Callout tone="error">{problem.message}</Callout>{/if}
</Dialog>
