<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    /** The main button's label. */
    verb: string;
    /** When the user dismisses it. */
    onclose: () => void;
    /** On Enter in a field, or on the main button. It is not called again until its promise, if any, has settled. */
    onsubmit: () => unknown;
    /** When the user changes a field. */
    oninput?: () => void;
    width?: string;
    children: Snippet;
  }

  const { title, verb, onclose, onsubmit, oninput, width = '440px', children }: Props = $props();
  let isSubmitting = false;

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    try {
      await onsubmit();
    } finally {
      isSubmitting = false;
    }
  }
</script>

<Dialog.Root open onOpenChange={(isOpen) => isOpen || onclose()}>
  <Dialog.Portal>
    <Dialog.Overlay class="dialog-backdrop" />
    <Dialog.Content class="floating dialog" style="width: {width}" preventScroll={false}>
      <form onsubmit={submit} {oninput}>
        <Dialog.Title level={2} class="dialog-title truncate">{title}</Dialog.Title>
        <div class="stack body">{@render children()}</div>
        <div class="footer">
          <Button onclick={onclose}>Cancel</Button>
          <Button variant="primary" type="submit">{verb}</Button>
        </div>
      </form>
      <Dialog.Close>
        {#snippet child({ props })}<IconButton
            {...props}
            class="dialog-close"
            icon={X}
            label="Close"
          />{/snippet}
      </Dialog.Close>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global {
    .dialog-backdrop {
      position: fixed;
      z-index: 50;
      inset: 0;
      background: rgb(12 16 28 / 40%);
    }
    .dialog {
      position: fixed;
      top: 12vh;
      left: 50%;
      max-width: 94vw;
      translate: -50%;
    }
    .dialog-title {
      flex: none;
      padding: 16px 48px 8px 18px;
      font-size: 15px;
      font-weight: 600;
    }
    .dialog-close {
      position: absolute;
      top: 12px;
      right: 12px;
    }
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 82vh;
  }
  .body {
    padding: 6px 18px 18px;
    overflow: auto;
  }
  .footer {
    display: flex;
    justify-content: flex-end;
    gap: 8px;
    padding: 12px 18px;
    border-top: 1px solid var(--border);
  }
</style>
