<script lang="ts">
  import type { Address } from '../../core/blocks/address';
  import type { Problem } from '../../electron/api';
  import { live } from '../state/live.svelte';
  import { session, trySend } from '../state/session.svelte';
  import FormDialog from '../ui/FormDialog.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import TextField from '../ui/TextField.svelte';

  interface Props {
    address: Address;
    asked?: object;
    title?: string;
    onclose: () => void;
  }

  const { address, asked, title = 'Equation', onclose }: Props = $props();
  const usual = live('usualCaption', () => ({ title, model: address.model }));
  let caption = $state('');
  let comment = $state('');

  async function add(): Promise<Problem | undefined> {
    const problem = await trySend('addToReport', { address, asked, title, caption, comment });
    if (!problem)
      session.banner = { tone: 'info', text: `Added “${caption.trim() || title}” to the report.` };
    return problem;
  }
</script>

<FormDialog title="Add to report" verb="Add" width="500px" apply={add} {onclose}>
  <TextField label="Caption" placeholder={usual.value ?? title} spellcheck bind:value={caption} />
  <TextArea label="Comment" placeholder="What the reader should see in it" bind:value={comment} />
  <p class="muted">It follows changes to the data and the model. The Report tab can move it or reword it.</p>
</FormDialog>
