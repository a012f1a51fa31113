import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  /** Its shortcut, for the tooltip. */
  keys?: string;
}

export function IconButton({ icon: Icon, label, keys, className = "", ...button }: Props) {
  return (
    <button
      type="button"
      className={`icon ${className}`}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      {...button}
    >
      <Icon size={18} />
    </button>
  );
}
