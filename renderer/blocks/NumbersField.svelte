<!-- A short list of numbers or dates. -->
<script lang="ts">
  import {
    listedTexts,
    readDate,
    readNumber,
    whyNoDate,
    whyNoNumber,
    writeNumber,
  } from '../../core/import/spelling/typed';
  import type { CommandArgs, CommandName } from '../../core/project/commands';
  import type { NumbersControl } from '../../core/results/result';
  import { dateText } from '../../core/table/cell-text';
  import { send, session } from '../state/session.svelte';
  import TextField from '../ui/TextField.svelte';

  const { control }: { control: NumbersControl } = $props();
  const written = $derived(
    control.values
      .map((value) => (control.areDates ? dateText(value) : writeNumber(value, session.spelling)))
      .join('; '),
  );
  let text = $derived(written);
  let error: string | undefined = $derived(void written);

  function commit(typed: string): void {
    const { areDates, most, command, args } = control;
    const texts = listedTexts(typed, session.spelling);
    const values = texts.map((each) => (areDates ? readDate : readNumber)(each, session.spelling));
    const bad = texts.find((_, k) => Number.isNaN(values[k]));
    if (bad !== undefined) error = areDates ? whyNoDate(bad) : whyNoNumber(bad, session.spelling);
    else error = values.length > most ? `Enter at most ${most} values.` : undefined;
    if (error) return;
    text = values.length ? typed : written;
    void send(command as CommandName, { ...args, values } as CommandArgs<CommandName>);
  }
</script>

<TextField label={control.label} width="190px" {error} bind:value={text} onchange={commit} />
