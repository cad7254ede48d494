<script lang="ts">
  import { modelHandle } from '../../core/notice/phrases';
  import { send } from '../state/session.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import TextField from '../ui/TextField.svelte';

  const { id, name = '', onclose }: { id: number; name?: string; onclose: () => void } = $props();
  let newName = $derived(name);

  async function rename(): Promise<void> {
    if (newName === name || (await send('renameModel', { id, name: newName }))) onclose();
  }
</script>

<Dialog title="Rename the model" verb="Rename" {onclose} onsubmit={rename}>
  <TextField
    label="Name"
    maxlength={200}
    placeholder="Leave empty to call it {modelHandle(id)}"
    bind:value={newName}
    onfocus={(event) => event.currentTarget.select()}
  />
</Dialog>
