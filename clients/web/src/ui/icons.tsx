const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  sheet: "M6 3h12v18H6zM6 8h12M12 8v13",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  bot: "M5 9h14v10H5zM12 9V5M12 4.500v.1M9.500 13v1M14.500 13v1M2 13v2M22 13v2",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  again: "M19 12a7 7 0 1 1-2.500-5.400M18 3v4.500h-4.500",
  clock: "M12 4a8 8 0 1 0 .01 0M12 8v4l3 2",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.500 5M17 6h3c0 3-1 5-3.500 5M12 14v5M8 20h8",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof PATHS; label: string; disabled?: boolean; onClick(): void }) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class={`icon-button for-${icon}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
