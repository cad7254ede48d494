<script lang="ts">
  import { untrack } from 'svelte';
  import type { Problem } from '../../../electron/api';
  import TextField from '../../ui/TextField.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';

  interface Props {
    title: string;
    label: string;
    verb: string;
    initial?: string;
    help?: string;
    apply: (text: string) => Promise<Problem | undefined>;
    onclose: () => void;
  }

  const { label, initial = '', help, apply, ...dialog }: Props = $props();
  let text = $state(untrack(() => initial));
</script>

<FormDialog {...dialog} apply={() => apply(text)}>
  <TextField {label} bind:value={text} onfocus={({ currentTarget }) => currentTarget.select()} />
  {#if help}<p class="muted">{help}</p>{/if}
</FormDialog>
