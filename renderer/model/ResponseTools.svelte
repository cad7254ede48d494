<!-- The response, the kind of model, and whatever else that kind takes. -->
<script lang="ts">
  import { send } from '../state/session.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import { type MenuItem, optionsOf } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { type BuiltModel, canRespond, dropTarget, type Variable } from './builder';
  import Chip from './Chip.svelte';
  import { TRANSFORM_LABELS } from './menus';

  const { model, variables }: { model: BuiltModel; variables: readonly Variable[] } = $props();
  const { id, response } = $derived(model);
  const { outcome, exposure, trials } = $derived(response);
  const columns = $derived([
    { value: null, label: 'None' },
    ...optionsOf(
      variables
        .filter(({ kind, name }) => kind === 'numeric' && name !== response.column)
        .map(({ name }) => name),
    ),
  ]);
  const respond = ([column]: string[]): void => void send('setResponse', { id, column });

  type Kind = (typeof response.kinds)[number];
  const isOffered = (kind: Kind): boolean =>
    kind.isSuited || kind.trials.length > 0 || kind.name === response.kind;

  function kindItem({ name: kind, label, hint, trials: choices }: Kind): MenuItem {
    if (!choices.length)
      return { label, hint, checked: kind === response.kind, onSelect: () => send('setKind', { id, kind }) };
    const items = choices.map((column) => ({
      label: column,
      onSelect: () => send('setKind', { id, kind, trials: column }),
    }));
    return { label, items: [{ heading: 'Out of how many trials?' }, ...items] };
  }

  // Choosing a kind that does not suit is refused, and the refusal gives the cause.
  const others = $derived(response.kinds.filter((kind) => !isOffered(kind)).map(kindItem));
  const kinds: MenuItem[] = $derived([
    ...response.kinds.filter(isOffered).map(kindItem),
    ...(others.length ? ['separator' as const, { label: 'Not for this response', items: others }] : []),
  ]);
</script>

<div {...dropTarget(respond)}>
  <Toolbar label="Response">
    <Chip
      label={response.label}
      items={variables.filter(canRespond).map(({ name }) => ({
        label: name,
        checked: name === response.column,
        onSelect: () => respond([name]),
      }))}
      ontake={respond}
    />
    {#if response.transform}
      <Menu
        label={TRANSFORM_LABELS.find(([transform]) => transform === response.transform)?.[1]}
        items={TRANSFORM_LABELS.map(([transform, label]) => ({
          label,
          checked: transform === response.transform,
          onSelect: () => send('setResponseTransform', { id, transform }),
        }))}
      />
    {/if}
    <Menu label="Kind: {response.kinds.find(({ name }) => name === response.kind)?.label}" items={kinds} />
    {#if outcome}
      <Select
        label="Event"
        value={outcome.event}
        options={optionsOf([outcome.event, outcome.other].sort())}
        onchange={(to) => send('switchEvent', { id, to })}
      />
    {/if}
    {#if exposure?.offset}
      <Chip
        label="Offset {exposure.offset}"
        items={[{ label: 'Remove', onSelect: () => send('setExposure', { id, column: null }) }]}
        ontake={respond}
      />
    {:else if exposure}
      <Select
        label="Exposure"
        value={exposure.column}
        options={columns}
        onchange={(column) => send('setExposure', { id, column })}
      />
    {/if}
    {#if trials}
      <Select
        label="Trials"
        value={model.weights ?? ''}
        options={optionsOf(trials)}
        onchange={(column) => send('setTrials', { id, column })}
      />
    {/if}
    {#snippet end()}
      {#if !model.absorbed.length}<Checkbox
          label="Intercept"
          checked={model.intercept}
          onchange={(intercept) => send('setIntercept', { id, intercept })}
        />{/if}
      {#if !trials}
        <Select
          label="Weights"
          value={model.weights}
          options={columns}
          onchange={(column) => send('setWeights', { id, column })}
        />
      {/if}
    {/snippet}
  </Toolbar>
</div>

<style>
  /* A label must stand nearer to its own control than to the Kind menu. */
  div :global(button + .field) {
    margin-left: 8px;
  }
</style>
