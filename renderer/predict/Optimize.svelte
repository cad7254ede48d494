<script lang="ts">
  import type { Block } from '../../core/blocks/block';
  import type { GoalsForm } from '../../core/views/aims';
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import { optionsOf } from '../ui/controls';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import FactorFields from './FactorFields.svelte';
  import GoalFields from './GoalFields.svelte';

  const { form }: { form: GoalsForm } = $props();
  const result = live('result', () => ({ id: 'optimum' }));
  const isFound = $derived(result.value?.some(({ type }) => type === 'table'));

  const hasTarget = $derived(form.goals.some(({ choice }) => choice?.aim === 'target'));

  const isWide = (block: Block): boolean => block.type === 'table' && block.id === 'confirmation';

  /** Choosing the other axis's factor swaps the two. */
  function setAxis(axis: number, name: string): void {
    const pair =
      form.pair.includes(name) && form.pair[axis] !== name
        ? form.pair.toReversed()
        : form.pair.with(axis, name);
    void send('setOverlayPair', { pair });
  }

  async function profile(): Promise<void> {
    if (await send('profileOptimum', {}))
      document.querySelector('section[aria-label="Profiler"]')?.scrollIntoView();
  }
</script>

<Card title="Optimize">
  {#snippet actions()}
    <Toolbar>
      <Button disabled={!isFound} onclick={profile}>Show in the profiler</Button>
      <Button aria-label="Remove goals" onclick={() => send('stopOptimizing', {})}>Remove</Button>
    </Toolbar>
  {/snippet}
  <div class="forms">
    <table aria-label="Goals">
      <thead>
        <tr>
          {#each ['Response', 'Goal', 'Low', 'Target', 'High'] as name (name)}<th scope="col">
              <span class={{ 'visually-hidden': name === 'Target' && !hasTarget }}>{name}</span>
            </th>{/each}
          {#if form.goals.length > 1}<th scope="col">Weight</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each form.goals as row (row.response)}<GoalFields {row} hasWeight={form.goals.length > 1} />{/each}
      </tbody>
    </table>
    {#if form.factors.length}
      <table aria-label="Factors">
        <thead>
          <tr>
            {#each ['Factor', 'Setting', 'From', 'To'] as name (name)}<th scope="col">{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each form.factors as row (row.leeway.column)}<FactorFields {row} />{/each}
        </tbody>
      </table>
    {/if}
  </div>
  <Answer of={result}>
    {#snippet children(blocks)}
      {const charts = $derived(blocks.filter(({ type }) => type === 'chart'))}
      {#if !blocks.length}<p class="muted">Give a response a goal, to find the best settings.</p>{/if}
      <div class="answer">
        <div class="figures">
          <Blocks blocks={blocks.filter((block) => block.type !== 'chart' && !isWide(block))} />
        </div>
        {#if charts.length}
          <div class="stack map">
            <Blocks blocks={charts} />
            {#if form.numbers.length > 2}
              <Toolbar>
                {#each ['Across', 'Up'] as label, axis (label)}
                  <Select
                    {label}
                    value={form.pair[axis]}
                    options={optionsOf(form.numbers)}
                    onchange={(name) => setAxis(axis, name)}
                  />
                {/each}
              </Toolbar>
            {/if}
          </div>
        {/if}
      </div>
      {#if isFound}<Blocks blocks={blocks.filter(isWide)} />{/if}
    {/snippet}
  </Answer>
</Card>

<style>
  .forms,
  .answer {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 12px 32px;
  }
  .forms {
    overflow-x: auto;
    --control-height: 26px;
  }
  .figures {
    flex: 1 1 440px;
    min-width: 0;
  }
  .map {
    flex: 0 1 440px;
    min-width: 0;
  }
  table {
    border-spacing: 0;
  }
  table :global(:is(th, td)) {
    max-width: 200px;
    padding: 3px 4px;
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
  thead th {
    border-bottom: 1px solid var(--border-strong);
    color: var(--text-muted);
  }
</style>
