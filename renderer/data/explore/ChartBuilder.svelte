<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import { CHART_TYPES, type ChartType, type Role, ROLES } from '../../../core/project/explore/settings';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import type { CommandArgs } from '../../../core/project/commands';
  import { Ahead } from '../../state/ahead.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import { show } from '../../state/view.svelte';
  import Button from '../../ui/Button.svelte';
  import Card from '../../ui/Card.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import ColumnSelect from './ColumnSelect.svelte';
  import ColumnShelf from './ColumnShelf.svelte';
  import { draggedColumn, isColumnDrag, ROLE_NAMES } from './roles';
  import ViewBlocks from './ViewBlocks.svelte';

  const TYPE_NAMES: Record<ChartType, string> = {
    histogram: 'Histogram',
    bars: 'Bars',
    boxes: 'Box plots',
    scatter: 'Scatter',
    line: 'Time line',
  };
  const TRENDS = [
    { value: 'smoother', label: 'Smoother' },
    { value: 'line', label: 'Line' },
    { value: 'none', label: 'Points only' },
  ] as const;

  type Changes = CommandArgs<'exploreChart'>;

  const { columns }: { columns: ColumnOutline[] } = $props();
  const builder = live('chartBuilder', () => ({}));
  let target: Role | undefined = $state();

  const draft = new Ahead<Changes>(builder, () => ({}));

  function change(changes: Changes): void {
    void send('exploreChart', changes);
    draft.value = { ...draft.value, ...changes };
  }

  /** A new column on an axis has its chart chosen afresh. */
  function place(role: Role, column: string | undefined): void {
    const slot = column === undefined ? undefined : { column };
    change({ [role]: slot, ...((role === 'x' || role === 'y') && { type: undefined }) });
  }

  const dropping = (role: Role): Record<string, (event: DragEvent) => void> => ({
    ondragover(event) {
      if (!isColumnDrag(event)) return;
      event.preventDefault();
      target = role;
    },
    ondragleave: () => (target = undefined),
    ondrop(event) {
      const column = draggedColumn(event);
      target = undefined;
      if (column) place(role, column);
    },
  });

  async function startModel(): Promise<void> {
    if (await send('modelChart', {})) show('Model');
  }
</script>

{#if builder.value}
  {const { spec: drawn, type, types, canLog, model } = $derived(builder.value)}
  {const spec = $derived({ ...drawn, ...draft.value })}
  <div class="builder">
    <ColumnShelf {columns} {spec} onplace={place} />
    <div class="page">
      <div class="roles">
        {#each ROLES as role (role)}
          {const slot = $derived(spec[role])}
          <div
            role="group"
            aria-label="{ROLE_NAMES[role]} role"
            class={['role', { filled: slot, target: target === role }]}
            {...dropping(role)}
          >
            <ColumnSelect
              label={ROLE_NAMES[role]}
              {columns}
              chosen={slot}
              onchange={(chosen) => place(role, chosen?.column)}
            />
            {#if slot && (role === 'x' || role === 'y') && canLog[role]}
              <Checkbox
                label="Log {role}"
                checked={Boolean(slot.log)}
                onchange={(log) => change({ [role]: { ...slot, log } })}
              />
            {/if}
          </div>
          {#if role === 'x'}
            <IconButton
              icon={ArrowLeftRight}
              label="Swap X and Y"
              disabled={!type}
              onclick={() => change({ x: spec.y, y: spec.x })}
            />
          {/if}
        {/each}
      </div>
      <div class="canvas" {...dropping(ROLES.find((role) => !spec[role]) ?? 'y')}>
        <Card label="Chart">
          {#if type}
            <Toolbar>
              <Segmented
                label="Type of chart"
                value={type}
                options={CHART_TYPES.map((value) => ({
                  value,
                  label: TYPE_NAMES[value],
                  disabled: !types.includes(value),
                }))}
                onchange={(chosen) => change({ type: chosen })}
              />
              {#if type === 'scatter'}
                <Segmented
                  label="Trend"
                  value={spec.trend}
                  options={TRENDS}
                  onchange={(trend) => change({ trend })}
                />
              {/if}
              {#snippet end()}
                <Button
                  variant="primary"
                  disabled={!model.formula}
                  title={model.formula ?? model.fault}
                  onclick={startModel}
                >
                  Model this
                </Button>
              {/snippet}
            </Toolbar>
            <ViewBlocks view={{ ...drawn, type, view: 'chart' }} />
          {:else}
            <EmptyState
              icon={ChartScatter}
              title="Put a column on X or Y"
              text="Click or drag one from the list, or choose it above. The chart follows from the columns’ kinds."
            />
          {/if}
        </Card>
      </div>
    </div>
  </div>
{/if}

<style>
  .builder {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .page {
    flex: 1;
    min-width: 0;
    overflow-y: auto;
  }
  .roles {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .role {
    display: flex;
    flex: 1 1 0;
    min-width: max-content;
    align-items: center;
    gap: 10px;
    padding: 7px 10px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-large);
  }
  .role :global(select) {
    max-width: 170px;
  }
  /* The note that several panels share. */
  .canvas :global(.blocks > .charts + .sentence) {
    color: var(--text-muted);
    font-size: 0.92em;
  }
  .filled {
    border: 1px solid var(--border);
    background: var(--surface);
  }
  .target {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
