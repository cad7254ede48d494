<!-- Equations in coefficients or means, built by clicking and mirrored as text. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import X from '@lucide/svelte/icons/x';
  import type { LinesControl } from '../../core/results/result';
  import { Ahead } from '../state/ahead.svelte';
  import { send, session, trySend } from '../state/session.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';

  type Line = LinesControl['lines'][number];

  const { control }: { control: LinesControl } = $props();
  // A block does not know which query brought it.
  const anyQuery = {
    get pending() {
      return session.queriesPending.size > 0;
    },
  };
  const sent = new Ahead(anyQuery, () => control.lines);
  const lines = $derived(sent.value);
  const written = $derived(control.text);
  let text = $derived(written);
  let error: string | undefined = $derived(void written);
  const limits = $derived({ min: -control.largest, max: control.largest, hideLabel: true, width: '64px' });

  function change(next: Line[]): void {
    sent.value = next.filter(({ terms }) => terms.length);
    void send('setEquations', { ...control.args, lines });
  }

  const changeLine = (k: number, changes: Partial<Line>): void =>
    change(lines.with(k, { ...lines[k], ...changes }));

  const unused = (terms: Line['terms']): { label: string; value: Line['terms'][number] }[] =>
    control.items
      .filter(({ parts }) => !terms.some((term) => JSON.stringify(term.parts) === JSON.stringify(parts)))
      .map((item) => ({ label: item.label, value: item }));

  async function commit(typed: string): Promise<void> {
    error = (await trySend('typeEquations', { ...control.args, text: typed }))?.message;
  }
</script>

<div class="editor" role="group" aria-label={control.label}>
  {#each lines as { terms, value }, k (k)}
    <div class="line" role="group" aria-label="Equation {k + 1}">
      {#each terms as term, j (j)}
        {#if j}<span class="sign">+</span>{/if}
        <span class="term">
          <NumberField
            label="Multiplier of {term.label}"
            {...limits}
            value={term.multiplier}
            onchange={(multiplier) => changeLine(k, { terms: terms.with(j, { ...term, multiplier }) })}
          />
          <span class="sign">×</span>
          <span class="name">{term.label}</span>
          <IconButton
            icon={X}
            small
            label="Remove {term.label}"
            onclick={() => changeLine(k, { terms: terms.toSpliced(j, 1) })}
          />
        </span>
      {/each}
      {#if terms.length < control.items.length}
        <Select
          label="Add a {control.noun}"
          hideLabel
          placeholder="+ {control.noun}"
          value={undefined}
          options={unused(terms)}
          onchange={(term) => term && changeLine(k, { terms: [...terms, term] })}
        />
      {/if}
      <span class="term">
        <span class="sign">=</span>
        <NumberField label="Value" {...limits} {value} onchange={(value) => changeLine(k, { value })} />
        <IconButton
          icon={Trash}
          small
          label="Remove equation {k + 1}"
          onclick={() => change(lines.toSpliced(k, 1))}
        />
      </span>
    </div>
  {/each}
  <div class="last">
    <Select
      label="New equation"
      placeholder="Choose a {control.noun}…"
      value={undefined}
      options={unused([])}
      disabled={lines.length >= control.most}
      onchange={(term) => term && change([...lines, { terms: [term], value: 0 }])}
    />
    <TextField label="As text" placeholder="a - b = 0; c = 1" {error} bind:value={text} onchange={commit} />
  </div>
</div>

<style>
  .editor {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .line,
  .term {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
  }
  .line {
    flex-wrap: wrap;
  }
  .sign {
    color: var(--text-muted);
  }
  .name {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .last {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 8px 16px;
  }
  .last > :global(.text-field) {
    flex: 1 1 220px;
    min-width: 0;
  }
  .last :global(input) {
    font-family: var(--font-mono);
  }
</style>
