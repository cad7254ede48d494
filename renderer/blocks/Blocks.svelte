<script lang="ts">
  import type { Block } from '../../core/blocks/block';
  import { DEFAULT_DIGITS } from '../../core/blocks/format';
  import { paperTables } from '../../core/blocks/paper-tables';
  import ChartFigure from './ChartFigure.svelte';
  import Equation from './Equation.svelte';
  import Figures from './Figures.svelte';
  import Notice from './Notice.svelte';
  import Table from './Table.svelte';

  interface Props {
    blocks: readonly Block[];
    digits?: number;
    /** How many characters fit across a page. A wider table is split. */
    across?: number;
    /** For print: nothing is interactive. */
    paper?: boolean;
    /** In pixels. */
    tallestChart?: number;
  }

  const { blocks, digits = DEFAULT_DIGITS, across, paper = false, tallestChart }: Props = $props();

  /** Kept on one line. */
  const P_VALUE = /\b(p [<=] \d)/;

  /** Narrow charts that follow each other share a row. */
  const groups = $derived.by(() => {
    const result: Block[][] = [];
    for (const block of blocks) {
      const last = result.at(-1) ?? [];
      const width = block.type === 'chart' && block.width;
      const hasRoom = last.length < (width === 'half' ? 2 : 3) || !paper;
      if (width && last[0]?.type === 'chart' && last[0].width === width && hasRoom) last.push(block);
      else result.push([block]);
    }
    return result;
  });
</script>

<div class="blocks">
  {#each groups as group, i (i)}
    {const block = $derived(group[0])}
    {#if block.type === 'heading'}
      <svelte:element this={`h${block.level}`} class="heading">{block.text}</svelte:element>
    {:else if block.type === 'sentence'}
      <p class="sentence">
        {#each block.parts as part, k (k)}
          {#if typeof part === 'string'}{#each part.split(P_VALUE) as words, j (j)}<span
                class={{ whole: j % 2 }}
              >
                {words}
              </span>{/each}{:else}<strong>{part.strong}</strong>{/if}
        {/each}
      </p>
    {:else if block.type === 'notice'}
      <Notice notice={block} {paper} />
    {:else if block.type === 'equation'}
      <Equation equation={block} {paper} />
    {:else if block.type === 'chart'}
      <div class={['charts', block.width]}>
        {#each group as chart, k (k)}
          {#if chart.type === 'chart'}<ChartFigure {chart} {paper} tallest={tallestChart} />{/if}
        {/each}
      </div>
    {:else if block.layout === 'figures' && block.rows.length === 1}
      <Figures table={block} {digits} {paper} />
    {:else}
      {#each across ? paperTables(block, digits, across) : [block] as table, k (k)}
        <Table {table} whole={block} {digits} {paper} />
      {/each}
    {/if}
  {/each}
</div>

<style>
  .blocks {
    min-width: 0;
  }
  .blocks > :global(* + *) {
    margin-top: 1em;
  }
  .blocks :global(.note) {
    font-variant-numeric: normal;
    margin-top: 0.4em;
    color: var(--text-muted);
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
  .heading {
    font-weight: 600;
    line-height: 1.25;
    overflow-wrap: anywhere;
    break-after: avoid;
    break-inside: avoid;
  }
  h1.heading {
    font-size: 1.9em;
  }
  h2.heading {
    font-size: 1.3em;
  }
  h3.heading {
    font-size: 1.08em;
  }
  .blocks > :global(* + .heading) {
    margin-top: 1.4em;
  }
  .blocks > :global(.heading + *) {
    margin-top: 0.55em;
  }
  .blocks > h1.heading + h2.heading {
    margin-top: 1.2em;
  }
  .sentence {
    font-variant-numeric: normal;
    font-size: 1.07em;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .heading + .sentence {
    break-after: avoid;
  }
  .whole {
    white-space: nowrap;
  }
  strong {
    font-weight: 650;
  }
  .charts {
    display: grid;
    gap: 1em 1.5em;
    break-inside: avoid;
  }
  .half {
    grid-template-columns: repeat(auto-fit, minmax(min(100%, max(250px, 40%)), 1fr));
  }
  .third {
    grid-template-columns: repeat(auto-fill, minmax(min(100%, max(190px, 28%)), 1fr));
  }
</style>
