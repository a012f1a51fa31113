import { useId, type ReactNode } from "react";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function NumberField({ label, value, onChange, ...range }: Field<number> & Range) {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        required
        value={Number.isNaN(value) ? "" : value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
        {...range}
      />
    </label>
  );
}

interface Range {
  min: number;
  max?: number;
}

export function Switch({ label, value, onChange }: Field<boolean>) {
  return (
    <label className="row spread">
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
  picture?: (option: T) => ReactNode;
}

/** One of a few words, each perhaps with a picture. */
export function Choice<T extends string>(props: Field<T> & Options<T>) {
  const { label, value, onChange, options, picture } = props;
  const name = useId();
  return (
    <fieldset>
      <legend>{label}</legend>
      <div className={picture ? "choices pictured" : "choices"}>
        {options.map((option) => (
          <label key={option}>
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
