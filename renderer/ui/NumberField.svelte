<script lang="ts">
  import {
    readCount,
    readDate,
    readNumber,
    spellingOfTexts,
    whyNoDate,
    whyNoNumber,
    writeNumber,
  } from '../../core/import/spelling/typed';
  import { dateText } from '../../core/table/cell-text';
  import { session } from '../state/session.svelte';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    hideLabel?: boolean;
    value: number | undefined;
    /** On Enter, or on leaving the field, and only with a valid number. */
    onchange?: (value: number) => void;
    /** Lets the field be left empty. */
    onclear?: () => void;
    /** The value is days since 1970-01-01. */
    isDate?: boolean;
    min?: number;
    max?: number;
    integer?: boolean;
    width?: string;
    placeholder?: string;
    disabled?: boolean;
  }

  let {
    value = $bindable(),
    onchange,
    onclear,
    isDate,
    min = -Infinity,
    max = Infinity,
    integer,
    width = '72px',
    ...rest
  }: Props = $props();
  const written = $derived(
    value === undefined ? '' : isDate ? dateText(value) : writeNumber(value, session.spelling),
  );
  let text = $derived(written);
  /** It goes when another value takes the refused text's place. */
  let error: string | undefined = $derived(void written);

  function complaint(typed: string, number: number): string | undefined {
    if (isDate && Number.isNaN(number)) return whyNoDate(typed);
    if (integer && !Number.isInteger(number)) return 'Enter a whole number.';
    if (Number.isNaN(number)) return typed.trim() ? whyNoNumber(typed, session.spelling) : 'Enter a number.';
    if (number < min) return `Enter at least ${writeNumber(min, session.spelling)}.`;
    if (number > max) return `Enter at most ${writeNumber(max, session.spelling)}.`;
  }

  function commit(typed: string): void {
    if (onclear && !typed.trim()) {
      error = undefined;
      return onclear();
    }
    const number = isDate
      ? readDate(typed, session.spelling)
      : integer
        ? readCount(typed)
        : readNumber(typed, spellingOfTexts([typed], session.spelling));
    error = complaint(typed, number);
    if (error) return;
    if (onchange) onchange(number);
    else value = number;
  }

  /** Escape gives up a refused text. */
  function onkeydown({ key }: KeyboardEvent): void {
    if (key !== 'Escape' || !error) return;
    text = written;
    error = undefined;
  }

  /** A form is not sent with the value from before a refused text. The reason is on show already. */
  function oninvalid(event: Event & { currentTarget: HTMLElement }): void {
    event.preventDefault();
    event.currentTarget.focus();
  }
</script>

<TextField
  {...rest}
  {width}
  {error}
  inputmode={isDate ? undefined : 'decimal'}
  bind:value={text}
  onchange={commit}
  {oninvalid}
  {onkeydown}
  {@attach (input: HTMLInputElement) => input.setCustomValidity(error ?? '')}
/>
