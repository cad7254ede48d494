<!-- A number that may be left empty. The one that then applies is shown in grey. -->
<script lang="ts">
  import { writeNumber } from '../../core/import/spelling/typed';
  import { dateText } from '../../core/table/cell-text';
  import { session } from '../state/session.svelte';
  import NumberField from '../ui/NumberField.svelte';

  interface Props {
    label: string;
    value: number | undefined;
    usual: number;
    isDate?: boolean;
    onchange: (value: number) => void;
    onclear: () => void;
  }

  const { usual, isDate, ...rest }: Props = $props();
  const placeholder = $derived(
    isDate ? dateText(usual) : writeNumber(Number(usual.toPrecision(7)), session.spelling),
  );
</script>

<NumberField {...rest} {isDate} {placeholder} hideLabel width={isDate ? '104px' : '76px'} />
