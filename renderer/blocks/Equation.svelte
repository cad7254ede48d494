<script lang="ts">
  import { type EquationBlock, equationText } from '../../core/blocks/block';
  import { drawLater } from './drawing';
  import { equationMenu } from './menus';
  import Caption from './Caption.svelte';

  const { equation, paper }: { equation: EquationBlock; paper: boolean } = $props();
  let element: HTMLElement;

  $effect(() => {
    const [target, wanted] = [element, equation];
    let isCurrent = true;
    drawLater(async () => {
      const { typeset } = await import('./typeset');
      if (isCurrent) typeset(target, wanted);
    });
    return () => (isCurrent = false);
  });
</script>

<div class={['equation', { untitled: !equation.title }]}>
  <Caption
    title={equation.title ?? 'Equation'}
    hideTitle={!equation.title}
    items={paper ? undefined : equationMenu(equation)}
  />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class={['math', { paper }]}
    tabindex={paper ? undefined : 0}
    role="math"
    aria-label={equationText(equation)}
    bind:this={element}
  ></div>
</div>

<style>
  .equation {
    break-inside: avoid;
  }
  .untitled {
    display: flex;
    flex-direction: row-reverse;
    align-items: start;
  }
  .math {
    flex: 1;
    min-width: 0;
    min-height: 2em;
    padding-left: 2em;
    line-height: 2;
    text-indent: -2em;
  }
  /* A long name cannot break. */
  .math:not(.paper) {
    padding-top: 3px;
    overflow: auto hidden;
  }
  .math > :global(span) {
    display: inline-block;
    max-width: 100%;
    /* A fraction's ink passes its box, and would be printed on the page before. */
    padding-block: 0.2em;
    text-indent: 0;
  }
</style>
