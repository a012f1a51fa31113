import { useState, type ComponentProps } from "react";

interface Props extends ComponentProps<"input"> {
  value: string;
  onEnter: (text: string) => void;
}

/** Shows a value that may be changing, and holds still while it is typed over. */
export function LiveField({ value, onEnter, ...input }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="text"
      autoComplete="off"
      spellCheck={false}
      enterKeyHint="go"
      value={typed ?? value}
      onFocus={({ target }) => {
        setTyped(target.value);
        target.select();
      }}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => setTyped(null)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Enter") onEnter(currentTarget.value);
        if (key === "Enter" || key === "Escape") currentTarget.blur();
      }}
      {...input}
    />
  );
}
