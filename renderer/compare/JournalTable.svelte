<script lang="ts">
  import type { Journal } from '../../core/project/report/journal';
  import Result from '../blocks/Result.svelte';
  import { Ahead } from '../state/ahead.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Card from '../ui/Card.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import CheckList from '../ui/CheckList.svelte';
  import MoveButtons from '../ui/MoveButtons.svelte';
  import Popover from '../ui/Popover.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const choices = live('journalChoices', () => ({}));
  const draft = new Ahead<Partial<Journal>>(choices, () => ({}));

  function change(changes: Partial<Journal>): void {
    void send('changeJournal', changes);
    draft.value = { ...draft.value, ...changes };
  }

  const HEADS = [
    { value: 'numbers', label: '(1), (2)' },
    { value: 'names', label: 'Names' },
  ] as const;
  const SPREADS = [
    { value: 'errors', label: 'Standard errors' },
    { value: 'intervals', label: 'Confidence intervals' },
  ] as const;
  const SIGNIFICANCES = [
    { value: 'stars', label: 'Stars from 0.05' },
    { value: 'wide-stars', label: 'Stars from 0.1' },
    { value: 'p', label: 'p-values' },
    { value: 'none', label: 'Not shown' },
  ] as const;
</script>

{#if choices.value}
  {const { models, terms, journal } = $derived(choices.value)}
  {const ids = $derived(draft.value.models ?? journal.models)}
  {const ordered = $derived([
    ...ids.flatMap((id) => models.filter((model) => model.id === id)),
    ...models.filter(({ id }) => !ids.includes(id)),
  ])}
  {const hidden = $derived(
    terms.filter(({ formula }) => (draft.value.hidden ?? journal.hidden).includes(formula)),
  )}
  <Card label="Journal table">
    <Toolbar label="Layout">
      <Popover label="Models: {ids.length} of {models.length}" width="360px">
        <ol aria-label="Models, from left to right">
          {#each ordered as { id, label }, k (id)}
            <li title={label}>
              <span class="place muted">{k < ids.length ? `(${k + 1})` : ''}</span>
              <span class="name">
                <Checkbox
                  {label}
                  checked={k < ids.length}
                  onchange={(isOn) => change({ models: isOn ? [...ids, id] : ids.toSpliced(k, 1) })}
                />
              </span>
              {#if k < ids.length}
                <MoveButtons
                  name={label}
                  place={k}
                  count={ids.length}
                  onmove={(to) => change({ models: ids.toSpliced(k, 1).toSpliced(to, 0, id) })}
                />
              {/if}
            </li>
          {/each}
        </ol>
      </Popover>
      <Popover label="Hidden terms: {hidden.length || 'none'}">
        <p class="muted">A ticked term gets a row of Yes and No in place of its coefficients.</p>
        <CheckList
          label="Terms to hide"
          items={terms.map(({ label }) => ({ name: label }))}
          chosen={hidden.map(({ label }) => label)}
          onchange={(labels) =>
            change({
              hidden: terms.filter(({ label }) => labels.includes(label)).map(({ formula }) => formula),
            })}
        />
      </Popover>
      <Select label="Heads" value={journal.heads} options={HEADS} onchange={(heads) => change({ heads })} />
      <Select
        label="Below"
        value={journal.spread}
        options={SPREADS}
        onchange={(spread) => change({ spread })}
      />
      <Select
        label="Significance"
        value={journal.significance}
        options={SIGNIFICANCES}
        onchange={(significance) => change({ significance })}
      />
    </Toolbar>
    {#if ids.length}
      <Result id="journal" models={journal.models} />
    {:else}
      <p class="muted">Tick the models to show, under Models.</p>
    {/if}
  </Card>
{/if}

<style>
  ol {
    max-height: 50vh;
    margin: -3px;
    padding: 3px;
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: center;
    min-height: 26px;
  }
  .place {
    flex: 0 0 2.2em;
  }
  .name {
    display: grid;
    flex: 1;
    min-width: 0;
  }
  .name > :global(*) {
    min-width: 0;
  }
</style>
