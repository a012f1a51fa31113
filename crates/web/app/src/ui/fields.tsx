import { useId, type ReactNode } from "react";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** It holds whatever is typed. The engine reads that, and says what is wrong with it. */
export function NumberField({ label, value, onChange }: Field<string>) {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="text"
        inputMode="numeric"
        autoComplete="off"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

export function Switch({ label, hint, value, onChange }: Field<boolean> & { hint?: string }) {
  return (
    <label className="row spread switch" title={hint}>
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}

interface Options<T> {
  options: readonly T[];
  /** The option that is in force, where choosing another does not apply it at once. */
  current?: T | undefined;
  picture?: (option: T) => ReactNode;
}

/** One of a few words, each perhaps with a picture. */
export function Choice<T extends string>(props: Field<T> & Options<T>) {
  const { label, value, onChange, options, current = value, picture } = props;
  const name = useId();
  return (
    <fieldset>
      <legend>{label}</legend>
      <div className={picture ? "choices pictured" : "choices"}>
        {options.map((option) => (
          <label key={option} aria-current={option === current}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {picture?.(option)}
            {option}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
