<script lang="ts">
  import { countText } from '../../core/notice/phrases';
  import { ACTIVE_MODEL } from '../../core/project/active-model';
  import { timeItems } from '../data/time-menu';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import ContextMenu from '../ui/ContextMenu.svelte';
  import type { MenuItem } from '../ui/controls';
  import TextField from '../ui/TextField.svelte';
  import { startDrag, varies, type BuiltModel, type Variable } from './builder';
  import { absorbItems } from './menus';
  import { rowItems } from './row-menus.svelte';
  import { standInItems } from './stand-in-menus';
  import VariableRow from './VariableRow.svelte';

  interface Props {
    variables: readonly Variable[];
    model: BuiltModel | null;
    /** In the order of choosing. */
    selected: string[];
  }

  const MOST_SHOWN = 500;
  let { variables, model, selected = $bindable() }: Props = $props();
  const id = $props.id();
  let search = $state('');
  let cursor = $state(0);
  let anchor = 0;
  const matches = $derived(
    variables
      .map(({ name }) => name)
      .filter((name) => name.toLowerCase().includes(search.trim().toLowerCase())),
  );
  const shown = $derived(matches.slice(0, MOST_SHOWN));
  const longest = $derived(variables.reduce((most, { name }) => Math.max(most, name.length), 0));
  const byName = $derived(new Map(variables.map((variable) => [variable.name, variable])));
  const at = $derived(Math.min(cursor, shown.length - 1));

  function roleOf(name: string): 'response' | 'predictor' | undefined {
    if (name === model?.response.column) return 'response';
    if (model?.absorbed.includes(name)) return 'predictor';
    if (name === model?.rows.randomGroup || name === model?.response.exposure?.column) return 'predictor';
    return model?.predictors.some(({ column }) => column === name) ? 'predictor' : undefined;
  }

  function pick(position: number, how: 'only' | 'toggle' | 'range'): void {
    const name = shown[position];
    cursor = position;
    if (how !== 'range') anchor = position;
    if (how === 'toggle')
      selected = selected.includes(name) ? selected.filter((other) => other !== name) : [...selected, name];
    else selected = shown.slice(Math.min(anchor, position), Math.max(anchor, position) + 1);
  }

  const use = (columns: string[]): void => void send('useColumns', { columns });

  const canExplain = (name: string): boolean =>
    roleOf(name) !== 'response' &&
    ![model?.weights, model?.response.exposure?.column].includes(name) &&
    varies(byName.get(name) as Variable);

  const group = (name: string): string[] => (selected.includes(name) ? selected : [name]);

  function onkeydown(event: KeyboardEvent): void {
    if (!shown.length) return;
    const isHeld = event.ctrlKey || event.metaKey;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (step) {
      cursor = Math.max(0, Math.min(shown.length - 1, at + step));
      if (event.shiftKey) pick(cursor, 'range');
      else anchor = cursor;
      document.getElementById(`${id}-${cursor}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === ' ') pick(at, 'toggle');
    else if (event.key === 'Enter') use(group(shown[at]));
    else if (event.key === 'Escape') selected = [];
    else if (event.key === 'a' && isHeld) selected = shown;
    else return;
    event.preventDefault();
  }

  const timeline = live('timeline', () => ({}));
  const inTime = $derived.by(() => {
    const variable = byName.get(shown[at]);
    if (!variable || !model) return [];
    const { id } = model;
    return timeItems(
      variable,
      timeline.value ?? undefined,
      (term) => void send('addTimeTerm', { id, ...term }),
    );
  });

  const treated = $derived(
    model?.predictors.find(({ column, treatment }) => column === shown[at] && treatment),
  );

  const items: MenuItem[] = $derived([
    {
      label: 'Use as response',
      onSelect: () => send('setResponse', { id: ACTIVE_MODEL, column: shown[at] }),
    },
    { label: 'Add to the model', disabled: !model, onSelect: () => use(group(shown[at])) },
    ...(model ? absorbItems(model, group(shown[at])) : []),
    {
      label: 'Remove from the model',
      disabled: !group(shown[at]).some((name) => roleOf(name) === 'predictor'),
      onSelect: () => model && send('removeColumnTerms', { id: model.id, columns: group(shown[at]) }),
    },
    ...(model && treated ? standInItems(model.id, treated) : []),
    ...(model && shown.length ? ['separator' as const, ...rowItems(model, shown[at])] : []),
    ...(inTime.length ? ['separator' as const, ...inTime] : []),
  ]);
</script>

<section aria-label="Variables" style:--letters={longest}>
  <div class="top">
    <h2 class="caption">Variables</h2>
    {#if selected.length}
      <Button variant="link" onclick={() => (selected = [])}>Clear {selected.length}</Button>
    {:else if shown.length > 2}
      <Button variant="link" onclick={() => (selected = shown.filter(canExplain))}>Select all</Button>
    {/if}
  </div>
  <TextField label="Search variables" hideLabel type="search" placeholder="Search" bind:value={search} />
  {#if shown.length}
    <ContextMenu {items}>
      <div
        role="listbox"
        aria-label="Variables"
        aria-multiselectable="true"
        aria-activedescendant="{id}-{at}"
        tabindex="0"
        {onkeydown}
      >
        {#each shown as name, position (name)}
          <VariableRow
            id="{id}-{position}"
            variable={byName.get(name) as Variable}
            use={roleOf(name)}
            isSelected={selected.includes(name)}
            isCursor={position === at}
            onpick={(how) => pick(position, how)}
            onuse={() => use([name])}
            ondragstart={(event) => startDrag(event, group(name))}
            oncontextmenu={() => (selected.includes(name) ? (cursor = position) : pick(position, 'only'))}
          />
        {/each}
      </div>
    </ContextMenu>
    {#if matches.length > shown.length}
      <p class="muted">Search to find {countText(matches.length - shown.length)} more.</p>
    {/if}
    <p class="muted hint">Tick variables, then Add or Cross. Or double-click or drag one.</p>
  {:else}
    <p class="muted">No variable matches.</p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 0 0 clamp(clamp(150px, 15.5vw, 240px), 136px + var(--letters) * 7px, min(21vw, 420px));
    flex-direction: column;
    gap: 8px;
    min-width: 0;
    padding: 14px 12px 10px;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .top {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    color: var(--text-muted);
    font-size: 11px;
  }
  [role='listbox'] {
    display: flex;
    flex-direction: column;
    gap: 1px;
    margin: 0 -4px;
    overflow-y: auto;
    outline: none;
  }
  [role='listbox']:focus-visible :global(.cursor) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .hint {
    margin-top: auto;
    font-size: 11px;
  }
  /* The leaderboard has gone below, which leaves room for the names. */
  @media (width < 880px) {
    section {
      flex-basis: clamp(146px, 60px + var(--letters) * 7px, 28vw);
    }
  }
  @media (height < 500px) {
    .hint {
      display: none;
    }
  }
</style>
