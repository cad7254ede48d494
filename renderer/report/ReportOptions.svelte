<script lang="ts">
  import { PAPERS, type ReportSettings } from '../../core/project/report/settings';
  import { optionsOf } from '../ui/controls';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';

  interface Props {
    settings: ReportSettings;
    shownTitle: string;
    change: (changes: Partial<ReportSettings>) => void;
  }

  const { settings, shownTitle, change }: Props = $props();
  const id = $props.id();
  // Derived, so that an answer about another setting does not overwrite text that is being typed.
  const title = $derived(settings.title);
  const notes = $derived(settings.notes);

  const DIGITS = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((value) => ({ value, label: String(value) }));
  const MARKS = [
    { value: '.', label: 'Point, 1.5' },
    { value: ',', label: 'Comma, 1,5' },
  ] as const;
</script>

<h2 class="caption">Report</h2>
<TextField label="Title" value={title} placeholder={shownTitle} onchange={(title) => change({ title })} />
<div class="notes">
  <label class="muted" for={id}>Notes</label>
  <textarea
    {id}
    class="control"
    placeholder="Your name, the question, or anything else for the first page"
    value={notes}
    onchange={(event) => change({ notes: event.currentTarget.value })}></textarea>
</div>
<div class="choices">
  <Select label="Digits" value={settings.digits} options={DIGITS} onchange={(digits) => change({ digits })} />
  <Select
    label="Paper size"
    value={settings.paper}
    options={optionsOf(PAPERS)}
    onchange={(paper) => change({ paper })}
  />
  <Select
    label="CSV decimal mark"
    value={settings.decimalMark}
    options={MARKS}
    onchange={(decimalMark) => change({ decimalMark })}
  />
</div>

<style>
  .notes,
  .choices {
    display: grid;
    gap: 6px;
  }
  .choices :global(label) {
    flex: 1;
  }
  textarea {
    height: auto;
    min-height: 70px;
    max-height: 220px;
    padding: 6px 9px;
    resize: none;
    field-sizing: content;
  }
</style>
