import { useEffect, useRef, useState, type ComponentProps } from "react";

interface Props extends ComponentProps<"input"> {
  value: string;
  /** An entry that has been refused. It stays in place of the value, to be mended. */
  refused: string | null;
  onCommit: (text: string) => void;
  /** The user has started to mend a refused entry, or has given it up. */
  onRevise: () => void;
}

/**
 * Shows a value that may be changing, and holds still while it is typed over.
 *
 * Enter, Tab and a click elsewhere all commit what was typed. Esc gives it up.
 */
export function LiveField({ value, refused, onCommit, onRevise, ...input }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [held, setHeld] = useState<string | null>(null);
  /** What is shown may be rounded, so it is not taken for an entry. */
  const isEdited = useRef(false);
  /** Enter leaves the field, so that the keys work again. A refusal then brings the user back. */
  const leftByEnter = useRef(false);

  useEffect(() => {
    const isIdle = document.activeElement === document.body;
    if (refused !== null && leftByEnter.current && isIdle) field.current?.focus();
  }, [refused]);

  const shown = held ?? refused ?? value;
  return (
    <input
      ref={field}
      type="text"
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      enterKeyHint="go"
      value={shown}
      size={Math.max(shown.length, 4)}
      aria-invalid={refused !== null}
      onFocus={({ target }) => {
        leftByEnter.current = false;
        if (held === null && refused === null) target.select();
        setHeld(target.value);
      }}
      onInput={() => (isEdited.current = true)}
      onChange={({ target }) => {
        setHeld(target.value);
        onRevise();
      }}
      onBlur={({ target }) => {
        // The user has only switched to another window, and will be back.
        if (document.activeElement === target) return;
        if (isEdited.current) onCommit(target.value);
        isEdited.current = false;
        setHeld(null);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") {
          isEdited.current = false;
          onRevise();
        } else if (key === "Enter") {
          leftByEnter.current = true;
          if (refused === null) currentTarget.blur();
        }
      }}
      {...input}
    />
  );
}
