<script lang="ts">
  import { ACTIVE_MODEL } from '../../core/project/active-model';
  import type { Problem } from '../../electron/api';
  import { applyFix } from '../blocks/fix';
  import { trySend } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';

  /** `id` is the model on show, if there is one yet. */
  const { id = null, formula }: { id?: number | null; formula: string } = $props();
  const inputId = $props.id();
  /** Text that is not yet sent. Leaving the field, as to press Cancel, must not send again what Enter has just sent. */
  let unsent: string | undefined;
  /** Text that the engine has yet to answer. */
  let onItsWay: string | undefined;
  // What is typed stays, right or wrong, until it has been sent and the model itself changes.
  const saved = $derived(JSON.stringify([id, formula]));
  let text = $derived.by(() => {
    const [, present] = JSON.parse(saved) as [unknown, string];
    return unsent ?? present;
  });
  let refusal: (Problem & { text: string }) | undefined = $state.raw();
  const problem = $derived(refusal?.text === text ? refusal : undefined);

  async function commit(): Promise<void> {
    const sent = text;
    unsent = undefined;
    if (sent === (onItsWay ?? formula) || problem || (id === null && !sent.trim())) return;
    onItsWay = sent;
    const found = await trySend('setFormula', { id: ACTIVE_MODEL, formula: sent });
    if (onItsWay !== sent) return;
    onItsWay = undefined;
    refusal = found && { ...found, text: sent };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') [text, unsent] = [formula, undefined];
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    refusal = undefined;
    void commit();
  }
</script>

<div class={['line', { invalid: problem }]}>
  {#if problem?.span}
    {const { start, end } = $derived(problem.span)}
    <div class="marks" aria-hidden="true">
      {text.slice(0, start)}<mark>{text.slice(start, end)}</mark>{text.slice(end)}
    </div>
  {/if}
  <textarea
    aria-label="Formula"
    aria-invalid={Boolean(problem)}
    aria-describedby="{inputId}-note"
    placeholder="y ~ x + z"
    spellcheck="false"
    rows="1"
    bind:value={text}
    {onkeydown}
    oninput={({ currentTarget }) => (unsent = currentTarget.value)}
    onblur={() => unsent !== undefined && commit()}></textarea>
</div>
<div id="{inputId}-note">
  {#if problem}
    <p class="error" role="alert">{problem.message}{id === null ? '' : ' The model is unchanged.'}</p>
    {const fix = $derived(problem.fix)}
    {#if fix}<Button onclick={() => applyFix(fix)}>{fix.label}</Button>{/if}
  {/if}
</div>

<style>
  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    max-height: 64px;
    overflow-y: auto;
    border-radius: var(--radius);
    outline-offset: -1px;
    background: var(--surface-sunken);
  }
  .line:focus-within {
    outline: 2px solid var(--accent);
  }
  .line.invalid {
    outline: 1.5px solid var(--error-text);
  }
  /* The marks lie behind the text, letter for letter. */
  .marks,
  textarea {
    grid-area: 1 / 1;
    margin: 0;
    padding: 5px 9px;
    font: 12.5px / 18px var(--font-mono);
    overflow-wrap: break-word;
    white-space: pre-wrap;
  }
  textarea {
    width: 100%;
    overflow: hidden;
    border: 0;
    outline: none;
    background: none;
    resize: none;
    field-sizing: content;
  }
  .marks {
    color: transparent;
  }
  mark {
    background: color-mix(in srgb, var(--error-text) 18%, transparent);
    color: transparent;
    text-decoration: underline wavy var(--error-text);
  }
  .error {
    margin-top: 4px;
    color: var(--error-text);
    overflow-wrap: anywhere;
  }
</style>
