<script lang="ts">
  import { PAPERS, TABLE_STYLES } from '../../core/project/report/page';
  import type { ReportSettings } from '../../core/project/report/settings';
  import { optionsOf } from '../ui/controls';
  import Select from '../ui/Select.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import TextField from '../ui/TextField.svelte';

  interface Props {
    settings: ReportSettings;
    shownTitle: string;
    change: (changes: Partial<ReportSettings>) => void;
  }

  const { settings, shownTitle, change }: Props = $props();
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
<TextArea
  label="Notes"
  placeholder="Your name, the question, or anything else for the first page"
  value={notes}
  onchange={(notes) => change({ notes })}
/>
<div class="choices">
  <Select label="Digits" value={settings.digits} options={DIGITS} onchange={(digits) => change({ digits })} />
  <Select
    label="Table style"
    value={settings.tableStyle}
    options={optionsOf(TABLE_STYLES)}
    onchange={(tableStyle) => change({ tableStyle })}
  />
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
  .choices {
    display: grid;
    gap: 6px;
  }
  .choices :global(label) {
    flex: 1;
  }
</style>
