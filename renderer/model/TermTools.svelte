<script lang="ts">
  import { listText } from '../../core/notice/phrases';
  import { send } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { BuiltModel, Variable } from './builder';
  import { curveItems } from './curve-menus';
  import {
    interactionItems,
    powerItems,
    scalingItems,
    templateItems,
    transformItems,
    type AskUnits,
    type Target,
  } from './menus';

  interface Props {
    model: BuiltModel;
    variables: readonly Variable[];
    selected: readonly string[];
    askUnits: AskUnits;
  }

  const { model, variables, selected, askUnits }: Props = $props();
  const chosen = $derived(selected.filter((name) => name !== model.response.column));
  // With nothing selected, the tools act on the variables that the model already has.
  const all = $derived({
    id: model.id,
    columns: chosen.length ? chosen : [...new Set(model.predictors.map(({ column }) => column))],
  });
  const numeric = $derived({
    id: model.id,
    columns: all.columns.filter(
      (name) => variables.find((other) => other.name === name)?.kind !== 'categorical',
    ),
  });
  const forms = $derived(model.predictors.filter(({ column }) => numeric.columns.includes(column)));
  const only = $derived(numeric.columns.length === 1 && forms.length === 1 ? forms[0] : undefined);

  /** A menu says what it will act on, or what to select first. */
  function menu(target: Target, least: number, need: string, items: () => MenuItem[]): MenuItem[] {
    if (target.columns.length < least) return [{ label: `Select ${need} at the left first`, disabled: true }];
    return [{ heading: `For ${listText(target.columns, 3)}` }, ...items()];
  }
  const numberMenu = (items: () => MenuItem[]): MenuItem[] => menu(numeric, 1, 'a numeric variable', items);
</script>

<Toolbar label="Term tools">
  <Button
    disabled={!chosen.length}
    title="Add the variables selected at the left"
    onclick={() => send('addTerms', all)}
  >
    Add
  </Button>
  <Button
    disabled={chosen.length ? chosen.length < 2 : all.columns.length !== 2}
    title="Add two or more variables with all their interactions"
    onclick={() => send('addInteractions', { ...all, order: all.columns.length })}
  >
    Cross
  </Button>
  <Menu label="Interactions" items={menu(all, 2, 'two variables', () => interactionItems(all))} />
  <Menu label="Powers" items={numberMenu(() => powerItems(numeric, only))} />
  <Menu label="Curve" items={numberMenu(() => curveItems(numeric, only))} />
  <Menu label="Transform" items={numberMenu(() => transformItems(numeric, askUnits, only))} />
  <Menu label="Code" items={numberMenu(() => scalingItems(numeric, only))} />
  <Menu label="Templates" items={menu(all, 1, 'some variables', () => templateItems(all))} />
</Toolbar>
