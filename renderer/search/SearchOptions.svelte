<script lang="ts">
  import type { SearchSettings } from '../../core/project/search/settings';
  import {
    choosesTerms,
    CRITERIA,
    CRITERION_LABELS,
    DIRECTION_LABELS,
    DIRECTIONS,
    type StageKind,
    SUBSET_CRITERIA,
  } from '../../core/search/settings';
  import ModelSelect from '../leaderboard/ModelSelect.svelte';
  import { Ahead } from '../state/ahead.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Card from '../ui/Card.svelte';
  import CheckList from '../ui/CheckList.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Popover from '../ui/Popover.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  interface Props {
    settings: SearchSettings;
    models: readonly { id: number; label: string }[];
    model: number;
    onstart: (model: number) => void;
  }

  const { settings, models, model, onstart }: Props = $props();

  const METHODS = [
    { value: 'stepwise', label: 'Stepwise' },
    { value: 'subsets', label: 'Best subsets' },
    { value: 'boxcox', label: 'Box-Cox' },
    { value: 'forms', label: 'Form search' },
    { value: 'stepwise,forms', label: 'Terms and form' },
  ];
  const ORDERS = [
    { value: 'stepwise,forms', label: 'Stepwise, then forms' },
    { value: 'forms,stepwise', label: 'Forms, then stepwise' },
    { value: 'subsets,forms', label: 'Best subsets, then forms' },
    { value: 'forms,subsets', label: 'Forms, then best subsets' },
  ];
  const SCOPES = [
    { value: 'model', label: 'The model’s terms' },
    { value: 'columns', label: 'All columns' },
    { value: 'two-way', label: 'All columns and two-way interactions' },
  ] as const;

  const kinds = $derived(settings.kinds);
  const offered = live('searchesOffered', () => ({ model }));
  const methods = $derived(
    METHODS.filter(({ value }) =>
      value.split(',').every((kind) => offered.value?.includes(kind as StageKind) ?? true),
    ),
  );
  const hasCandidates = $derived(kinds.some(choosesTerms));
  const choices = live('searchChoices', () => (hasCandidates ? { model } : null));
  const terms = $derived(choices.value?.terms ?? []);
  const forced = new Ahead(choices, () => terms.filter(({ isForced }) => isForced).map(({ name }) => name));
  const columns = $derived(choices.value?.columns ?? []);
  const ignored = new Ahead(choices, () => choices.value?.ignored ?? []);
  const sizes = $derived(
    Array.from(
      { length: Math.max(settings.mostTerms ?? 0, Math.min(terms.length - 1, 50)) },
      (_, k) => k + 1,
    ),
  );

  const change = (changes: Partial<SearchSettings>): Promise<boolean> => send('changeSearch', changes);
  const run = (order: string): Promise<boolean> => change({ kinds: order.split(',') as StageKind[] });

  function force(names: string[]): void {
    void change({
      forcedFormulas: terms.filter(({ name }) => names.includes(name)).map(({ formula }) => formula),
    });
    forced.value = names;
  }

  function ignore(ignoredColumns: string[]): void {
    void change({ ignoredColumns });
    ignored.value = ignoredColumns;
  }

  const withCount = (label: string, { length }: string[]): string =>
    length ? `${label} (${length})` : label;
</script>

<Card label="Search options">
  <Toolbar>
    {#if methods.length > 1}<Segmented
        label="Search"
        value={kinds.length > 1 ? ORDERS[0].value : kinds[0]}
        options={methods}
        onchange={run}
      />{/if}
    <ModelSelect label="Start from" {models} value={model} onchange={onstart} />
  </Toolbar>
  {#if hasCandidates}
    <Toolbar label="Candidates">
      <Select
        label="Candidates"
        value={settings.scope}
        options={SCOPES}
        onchange={(scope) => change({ scope })}
      />
      {#if terms.length}
        <Popover label={withCount('Force in', forced.value)}>
          <CheckList
            label="Terms that every model must have"
            items={terms.map(({ name }) => ({ name }))}
            chosen={forced.value}
            onchange={force}
          />
        </Popover>
      {/if}
      {#if settings.scope !== 'model' && columns.length}
        <Popover label={withCount('Leave out', ignored.value)}>
          <CheckList
            label="Columns that are no candidates"
            items={columns.map((name) => ({ name }))}
            chosen={ignored.value}
            onchange={ignore}
          />
        </Popover>
      {/if}
    </Toolbar>
    <Toolbar label="Rule">
      {#if kinds.length > 1}<Select label="Order" value={kinds.join()} options={ORDERS} onchange={run} />{/if}
      {#if kinds.includes('stepwise')}
        <Select
          label="Direction"
          value={settings.direction}
          options={DIRECTIONS.map((value) => ({
            value,
            label: value === 'both' ? 'Both' : DIRECTION_LABELS[value],
          }))}
          onchange={(direction) => change({ direction })}
        />
        <Select
          label="Criterion"
          value={settings.criterion}
          options={CRITERIA.map((value) => ({ value, label: CRITERION_LABELS[value] }))}
          onchange={(criterion) => change({ criterion })}
        />
        {#if settings.criterion === 'p' && settings.direction !== 'backward'}
          <NumberField
            label="Enter below"
            value={settings.enter}
            min={1e-12}
            max={1}
            onchange={(enter) => change({ enter, remove: Math.max(enter, settings.remove) })}
          />
        {/if}
        {#if settings.criterion === 'p' && settings.direction !== 'forward'}
          <NumberField
            label="Leave above"
            value={settings.remove}
            min={1e-12}
            max={1}
            onchange={(remove) => change({ remove, enter: Math.min(remove, settings.enter) })}
          />
        {/if}
      {:else}
        <Select
          label="Choose by"
          value={settings.choice}
          options={SUBSET_CRITERIA.map((value) => ({ value, label: CRITERION_LABELS[value] }))}
          onchange={(choice) => change({ choice })}
        />
        <Select
          label="Most terms"
          value={settings.mostTerms}
          options={[
            { value: null, label: 'All' },
            ...sizes.map((size) => ({ value: size, label: String(size) })),
          ]}
          onchange={(mostTerms) => change({ mostTerms })}
        />
      {/if}
    </Toolbar>
  {/if}
</Card>
