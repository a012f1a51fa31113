import { useRef, useState, type ComponentProps } from "react";

interface Props extends ComponentProps<"input"> {
  value: string;
  onEnter: (text: string) => void;
}

/** Shows a value that may be changing, and holds still while it is typed over. */
export function LiveField({ value, onEnter, ...input }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  /** What is shown may be rounded, so it is not taken for an entry. */
  const isEdited = useRef(false);
  return (
    <input
      type="text"
      autoComplete="off"
      spellCheck={false}
      enterKeyHint="go"
      value={typed ?? value}
      onFocus={({ target }) => {
        setTyped(target.value);
        isEdited.current = false;
        target.select();
      }}
      onInput={() => (isEdited.current = true)}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => setTyped(null)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== "Enter") return;
        if (isEdited.current) onEnter(currentTarget.value);
        currentTarget.blur();
      }}
      {...input}
    />
  );
}
