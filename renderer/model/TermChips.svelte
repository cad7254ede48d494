<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { countText, listText } from '../../core/notice/phrases';
  import { send } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';
  import { varies, type BuiltModel, type Variable } from './builder';
  import Chip from './Chip.svelte';
  import { absorbItems, predictorItems, type AskUnits } from './menus';
  import { rowItems } from './row-menus.svelte';

  interface Props {
    model: BuiltModel;
    variables: readonly Variable[];
    askUnits: AskUnits;
  }
  type Term = BuiltModel['terms'][number];

  /** A model with more terms than this shows only the first few, so that its results stay in sight. */
  const MOST_CHIPS = 20;
  const FIRST_CHIPS = 12;
  const MOST_SUGGESTIONS = 8;
  const { model, variables, askUnits }: Props = $props();
  const id = $derived(model.id);
  let showsAll = $state(false);
  const candidates = $derived(
    variables
      .filter(varies)
      .map(({ name }) => name)
      .filter((name) => name !== model.response.column && name !== model.rows.randomGroup),
  );
  const unused = $derived(
    candidates.filter(
      (name) =>
        !model.absorbed.includes(name) &&
        !model.terms.some((term) => !term.isInTime && term.columns.join() === name),
    ),
  );
  const offered = $derived(unused.filter((name) => !model.withheld.includes(name)));
  const withheld = $derived(unused.filter((name) => model.withheld.includes(name)));
  const predictorsOf = (term: Term): BuiltModel['predictors'] =>
    model.predictors.filter(({ form }) => term.forms.includes(form));
  const add = (columns: string[]): void => void send('addTerms', { id, columns });
  const cross = (term: Term, columns: string[]): void =>
    void send('crossTerm', { id, term: term.key, columns });

  function detailOf(term: Term): string | undefined {
    const factor = term.columns.length === 1 ? predictorsOf(term).at(0) : undefined;
    const coding = factor?.coding === 'effect' ? 'effect coded' : `ref. ${factor?.reference}`;
    const details = [
      factor?.treatment?.fills && 'filled',
      factor?.treatment?.least && 'lumped',
      factor?.reference !== undefined && coding,
    ];
    return details.filter(Boolean).join(', ') || undefined;
  }

  function itemsOf(term: Term): MenuItem[] {
    const predictors = predictorsOf(term);
    const others = candidates.filter((name) => !term.columns.includes(name));
    const own = predictors.map((one) => ({
      label: term.columns.length === 1 ? one.form : one.column,
      items: predictorItems(model, one, askUnits),
    }));
    return [
      ...(term.columns.length === 1 && own.length === 1 ? own.flatMap(({ items }) => items) : own),
      'separator',
      ...(term.columns.length === 1 && predictors[0]?.isFactor ? absorbItems(model, term.columns) : []),
      {
        label: 'Cross with',
        disabled: !others.length,
        items: others.map((name) => ({ label: name, onSelect: () => cross(term, [name]) })),
      },
      ...(term.columns.length === 1 && predictors[0]?.isFactor ? rowItems(model, term.columns[0]) : []),
    ];
  }

  const addItems: MenuItem[] = $derived([
    ...(unused.length > 1 && offered.length
      ? [
          {
            label: 'All the other variables',
            hint: withheld.length ? `but not ${listText(withheld, 2)}` : undefined,
            onSelect: () => add(offered),
          },
          'separator' as const,
        ]
      : []),
    ...unused.map((name) => ({ label: name, onSelect: () => add([name]) })),
  ]);
</script>

<!-- Keyed by position, so that a chip keeps the focus when its term changes. -->
{#each showsAll || model.terms.length <= MOST_CHIPS ? model.terms : model.terms.slice(0, FIRST_CHIPS) as term, position (position)}
  <Chip
    label={term.label}
    brief={term.brief}
    detail={detailOf(term)}
    items={itemsOf(term)}
    ontake={(columns) => cross(term, columns)}
    onremove={() => send('removeTerm', { id, term: term.key })}
  />
{:else}
  {#each offered.slice(0, MOST_SUGGESTIONS) as name (name)}
    <Button icon={Plus} class="suggestion" aria-label="Add {name}" title={name} onclick={() => add([name])}>
      <span class="truncate">{name}</span>
    </Button>
  {/each}
{/each}
{#if model.rows.randomGroup !== undefined}
  {const remove = (): void => void send('setRandomIntercept', { id, column: null })}
  <Chip
    label={model.rows.randomGroup}
    detail="random intercept"
    items={[{ label: 'Remove', onSelect: remove }]}
    ontake={([column]) => send('setRandomIntercept', { id, column })}
    onremove={remove}
  />
{/if}
{#if model.terms.length > MOST_CHIPS}
  <Button variant="quiet" onclick={() => (showsAll = !showsAll)}>
    {showsAll ? 'Show fewer' : `Show all ${countText(model.terms.length)}`}
  </Button>
{/if}
{#each model.absorbed as name (name)}
  <Chip
    label={name}
    detail="absorbed"
    items={[
      {
        label: 'Make an ordinary factor',
        hint: 'a coefficient per level',
        onSelect: () => send('releaseColumns', { id, columns: [name], asFactors: true }),
      },
    ]}
    ontake={(columns) => send('absorbColumns', { id, columns })}
    onremove={() => send('releaseColumns', { id, columns: [name] })}
  />
{/each}
{#if unused.length}<Menu icon={Plus} label="Add a term" items={addItems} />{/if}

<style>
  :global(button.suggestion) {
    max-width: min(100%, 240px);
    border-style: dashed;
  }
</style>
