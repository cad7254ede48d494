<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { noticeBlocks } from '../../core/blocks/block';
  import type { Units } from '../../core/formula/edit/variable';
  import { send } from '../state/session.svelte';
  import { type BuiltModel, dropTarget, editable, type Variable } from './builder';
  import type { AskUnits, Target } from './menus';
  import Card from '../ui/Card.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import Chip from './Chip.svelte';
  import { settingEnds } from './ends.svelte';
  import EndsDialog from './EndsDialog.svelte';
  import FormulaLine from './FormulaLine.svelte';
  import ResponseTools from './ResponseTools.svelte';
  import { choosingRows } from './row-menus.svelte';
  import SubsetDialog from './SubsetDialog.svelte';
  import TermChips from './TermChips.svelte';
  import TermTools from './TermTools.svelte';
  import UnitsDialog from './UnitsDialog.svelte';

  interface Props {
    shown: BuiltModel;
    variables: readonly Variable[];
    selected: readonly string[];
  }

  const { shown, variables, selected }: Props = $props();
  const model = $derived(editable(shown));
  const { id } = $derived(model);
  let asked: { target: Target; now?: Units } | undefined = $state.raw();
  const askUnits: AskUnits = (target, now) => (asked = { target, now });
</script>

<Card label="Model builder">
  <div class="rows">
    <span class="muted">Response</span>
    <ResponseTools {model} {variables} />
    <span class="muted">Terms</span>
    <div class="terms" {...dropTarget((columns) => send('addTerms', { id, columns }))}>
      <Toolbar label="Terms"><TermChips {model} {variables} {askUnits} /></Toolbar>
      <TermTools {model} {variables} {selected} {askUnits} />
    </div>
    {#if model.rows.conditions.length}
      <span class="muted">Rows</span>
      <Toolbar label="Rows">
        {#each model.rows.conditions as { part, label, column }, k (k)}
          <Chip
            {label}
            items={[{ label: 'Change…', onSelect: () => (choosingRows.column = column) }]}
            ontake={([taken]) => (choosingRows.column = taken)}
            onremove={() => send('dropCondition', { id, part })}
          />
        {/each}
      </Toolbar>
    {/if}
    <span class="muted">Formula</span>
    <div><FormulaLine id={shown.id} formula={model.formula} /></div>
  </div>
  {#if model.notices.length}<Blocks blocks={noticeBlocks(model.notices)} />{/if}
</Card>
{#if asked}<UnitsDialog target={asked.target} now={asked.now} onclose={() => (asked = undefined)} />{/if}
{#if settingEnds.asked}<EndsDialog {...settingEnds.asked} />{/if}
{#if choosingRows.column !== undefined}
  <SubsetDialog {id} column={choosingRows.column} onclose={() => (choosingRows.column = undefined)} />
{/if}

<style>
  .rows {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px 14px;
  }
  span {
    line-height: var(--control-height);
  }
  .terms {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .rows :global([data-over]) {
    border-radius: var(--radius);
    outline: 2px dashed var(--accent);
    outline-offset: 2px;
  }
  @media (width < 640px) {
    .rows {
      grid-template-columns: minmax(0, 1fr);
      gap: 2px;
    }
  }
</style>
