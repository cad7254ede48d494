<script lang="ts">
  import { untrack } from 'svelte';
  import type { Outline } from '../../../core/import/import';
  import {
    DATE_ORDERS,
    DECIMALS,
    DELIMITERS,
    type ImportSettings,
    KINDS,
    mergeSettings,
  } from '../../../core/import/settings';
  import { listedTexts, readCount } from '../../../core/import/spelling/typed';
  import { capitalized, counted, listText } from '../../../core/notice/phrases';
  import type { Problem } from '../../../electron/api';
  import type { ImportPreview } from '../../../electron/engine/jobs/data';
  import Notice from '../../blocks/Notice.svelte';
  import Button from '../../ui/Button.svelte';
  import Callout from '../../ui/Callout.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import { type Option, optionsOf } from '../../ui/controls';
  import FormDialog from '../../ui/FormDialog.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { reloading } from '../reloading.svelte';

  const ENCODINGS = [
    'UTF-8',
    'UTF-16LE',
    'UTF-16BE',
    'Windows-1252',
    'Windows-1250',
    'Windows-1251',
    'Windows-1253',
    'Windows-1254',
    'Macintosh',
    'Shift_JIS',
    'GB18030',
    'Big5',
    'EUC-KR',
  ];

  interface Props {
    initial: ImportSettings;
    /** Given for a file that could not be opened, in place of the project's own. */
    refused?: Outline;
    onclose: () => void;
  }

  const { initial, refused, onclose }: Props = $props();
  let settings = $state.raw(untrack(() => initial));
  let preview: ImportPreview | undefined = $state.raw();
  let problem: Problem | undefined = $state.raw();
  const found = $derived(preview?.found ?? {});
  const sheets = $derived(preview?.sheets ?? refused?.sheets);
  const format = $derived(preview?.format ?? refused?.format);
  const isDeclared = $derived(format === 'parquet' || format === 'package');
  const change = (changes: ImportSettings): void => void (settings = mergeSettings(settings, changes));

  let skipError = $state<string>();

  function typeSkip(field: HTMLInputElement): void {
    const skip = field.value.trim() ? readCount(field.value) : undefined;
    skipError =
      skip === undefined || (Number.isSafeInteger(skip) && skip >= 0) ? undefined : 'Enter a whole number.';
    field.setCustomValidity(skipError ?? '');
    if (!skipError) change({ skip });
  }

  $effect(() => {
    const asked = settings;
    void window.fitbench
      .action('previewImport', { settings: asked, isRefused: Boolean(refused) })
      .then((reply) => {
        if (asked !== settings) return;
        if (reply.status === 'cancelled' && !preview) onclose();
        if (reply.status === 'done') preview = reply.value;
        problem = reply.status === 'failed' ? reply.problem : undefined;
      });
  });

  function choices<Value extends string>(
    values: readonly Value[],
    guess?: string,
  ): Option<Value | undefined>[] {
    const named = values.map((value) => ({ value, label: capitalized(value.replace(/-(?=first)/, ' ')) }));
    return [{ value: undefined, label: guess ? `Found: ${guess}` : 'Automatic' }, ...named];
  }

  async function apply(): Promise<Problem | undefined> {
    const reply = await window.fitbench.action(refused ? 'openRefused' : 'reloadData', { settings });
    if (reply.status === 'done') reloading.review = reply.value ?? undefined;
    return reply.status === 'failed' ? reply.problem : undefined;
  }
</script>

<FormDialog title="Import settings" verb="Read the file" width="860px" {apply} {onclose}>
  <div class="settings">
    {#if sheets}
      <Select
        label={isDeclared ? 'Table' : 'Sheet'}
        placeholder="Choose one"
        value={settings.sheet ?? found.sheet}
        options={optionsOf(sheets)}
        onchange={(sheet) => change({ sheet })}
      />
    {/if}
    {#if sheets && !isDeclared}
      <TextField
        label="Range"
        placeholder="All, or such as A5:F15"
        value={settings.range ?? ''}
        onchange={(range) => change({ range: range.trim() || undefined })}
      />
    {:else if !isDeclared}
      <Select
        label="Separator"
        value={settings.delimiter}
        options={choices(DELIMITERS, settings.delimiter ? '' : found.delimiter)}
        onchange={(delimiter) => change({ delimiter })}
      />
    {/if}
    {#if format === 'package' || (!sheets && !isDeclared)}
      <Select
        label="Encoding"
        value={settings.encoding}
        options={choices(ENCODINGS)}
        onchange={(encoding) => change({ encoding })}
      />
    {/if}
    <!-- In a package's file, only text that is read as another kind has a spelling. -->
    {#if format !== 'package' || settings.columns?.length}
      <Select
        label="Decimal mark"
        value={settings.decimal}
        options={choices(DECIMALS, settings.decimal ? '' : preview?.spelling.decimal)}
        onchange={(decimal) => change({ decimal })}
      />
      <Select
        label="Dates"
        value={settings.dateOrder}
        options={choices(
          DATE_ORDERS,
          settings.dateOrder ? '' : preview?.spelling.dateOrder?.replace('-', ' '),
        )}
        onchange={(dateOrder) => change({ dateOrder })}
      />
    {/if}
    <TextField
      label="Missing"
      placeholder="Such as -99; unknown"
      value={settings.missing?.join('; ') ?? ''}
      onchange={(text) => change({ missing: listedTexts(text, preview?.spelling ?? {}) })}
    />
    {#if !isDeclared}
      <TextField
        label="Rows to skip"
        inputmode="numeric"
        placeholder="Found: {found.skip ?? 0}"
        value={String(settings.skip ?? '')}
        error={skipError}
        oninput={({ currentTarget }) => typeSkip(currentTarget)}
      />
      <Checkbox
        label="First row holds the names"
        checked={settings.header ?? found.header ?? true}
        onchange={(header) => change({ header })}
      />
      <Checkbox
        label="Keep units, totals and notes"
        checked={settings.keepNotes ?? false}
        onchange={(keepNotes) => change({ keepNotes })}
      />
    {/if}
  </div>
  <div class="outcome stack">
    {#if problem}
      <Callout tone="error">{problem.message}</Callout>
    {:else if preview}
      {const { columns, columnCount, rowCount, notices } = $derived(preview)}
      <div class="preview">
        <table aria-label="Preview">
          <thead>
            <tr>
              {#each columns as { name, kind } (name)}
                <th>
                  <div class="truncate">{name}</div>
                  <Select
                    label="Kind of {name}"
                    hideLabel
                    value={kind}
                    options={choices(KINDS).slice(1)}
                    onchange={(chosen) => change({ columns: [{ name, kind: chosen }] })}
                  />
                </th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each columns[0]?.cells ?? [] as _, row (row)}
              <tr>
                {#each columns as { name, kind, cells } (name)}<td class={['truncate', kind]}>
                    {cells[row]}
                  </td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      <p class="muted">
        {counted(columnCount, 'column')}, {rowCount === null
          ? 'from the beginning of the file'
          : counted(rowCount, 'row')}.
        {#if settings.columns?.length}
          You chose how to read {listText(
            settings.columns.map(({ name }) => name),
            5,
          )}.
          <Button
            variant="link"
            onclick={() => (settings = { ...settings, columns: undefined, precedent: undefined })}
          >
            Let the file decide
          </Button>
        {/if}
      </p>
      {#each notices as notice, i (i)}<Notice {notice} paper />{/each}
    {/if}
  </div>
</FormDialog>

<style>
  .settings {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
    gap: 8px 18px;
  }
  .settings :global(.field > label) {
    width: 88px;
  }
  .settings :global(select) {
    flex: 1;
  }
  .outcome {
    gap: 6px;
    min-height: 310px;
  }
  .preview {
    flex: none;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    max-width: 220px;
    height: 25px;
    padding: 0 8px;
    border-right: 1px solid var(--border);
    text-align: left;
  }
  th {
    padding: 6px 8px;
    background: var(--surface-sunken);
    font-weight: 400;
  }
  th div {
    margin-bottom: 3px;
    font-weight: 600;
  }
  td.numeric {
    text-align: right;
  }
</style>
