<script lang="ts">
  import { REPORT_FORMATS, type ReportFormat } from '../../core/report/file-formats';
  import { act } from '../state/session.svelte';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';

  let isBusy = $state(false);

  async function save(format: ReportFormat): Promise<void> {
    isBusy = true;
    await act('exportReport', { format }).finally(() => (isBusy = false));
  }

  const formats = REPORT_FORMATS.map(({ extension, name }) => ({
    label: name,
    hint: `.${extension}`,
    onSelect: () => save(extension),
  }));
  const items: MenuItem[] = [
    ...formats,
    'separator',
    { label: 'Calculator only', hint: '.xlsx', onSelect: () => act('saveCalculator', {}) },
  ];
</script>

<Menu {items} label={isBusy ? 'Exporting…' : 'Export report'} variant="primary" align="end" />
