use irstat_session::{Chosen, Panel, Session, Tab, View, Window, open_link};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WINDOW: Window = Window { first_row: 0, rows: 10, width: 600.0, height: 400.0, cursor: 0 };

fn session(text: &str) -> Session {
    let mut session = Session::new(|| 0.0);
    session.open(text.to_owned(), None);
    session
}

/// Functions of 1 to 7 instructions.
fn module(count: usize) -> String {
    let function = |index| {
        format!(
            "define void @f{index}() {{\n{}  ret void\n}}\n",
            "  fence seq_cst\n".repeat(index % 7)
        )
    };
    (0..count).map(function).collect()
}

#[test]
fn a_list_holds_only_the_rows_in_the_window() {
    let snapshot =
        session(&module(700)).snapshot(&View::default(), Window { first_row: 95, ..WINDOW });
    let Panel::List(list) = snapshot.panel else { panic!("{snapshot:?}") };
    let sizes: Vec<_> = list.rows.iter().map(|row| row.numbers[0]).collect();
    assert_eq!((list.length, sizes), (700, vec![7, 7, 7, 7, 7, 6, 6, 6, 6, 6]));
}

#[test]
fn tiles_fill_the_window_in_proportion() {
    let view = View {
        tab: Some(Tab::Treemap),
        zoom: vec!["(names with no crate or namespace, as in C)".into()],
        ..View::default()
    };
    let Panel::Treemap(tiles) = session(&module(7)).snapshot(&view, WINDOW).panel else { panic!() };
    assert_eq!(tiles.len(), 7);
    for tile in tiles {
        let [left, top, width, height] = tile.rectangle;
        assert!((width * height - 240_000.0 * tile.row.numbers[0] as f64 / 28.0).abs() < 0.01);
        assert!(left + width < 600.01 && top + height < 400.01);
    }
}

#[test]
fn a_link_carries_the_view_and_the_baseline() {
    let function = Some(Chosen { name: "f2".into(), index: 0 });
    let view = View {
        tab: Some(Tab::Groups),
        function,
        opcode: Some("fence".into()),
        step: Some(3),
        ..View::default()
    };
    let mut session = session(&module(3));
    session.set_baseline(Some(module(1)));
    let opened = open_link(&session.links(&view, "", None).whole.unwrap()).unwrap();
    assert_eq!(session.marks(&view), [9, 10]);
    assert_eq!(
        (opened.text, opened.baseline, View::of(&opened.view)),
        (module(3), Some(module(1)), view)
    );
}

#[test]
fn only_a_plain_view_of_plain_names_has_a_plain_snapshot() {
    let (plain, groups) = (View::default(), View { tab: Some(Tab::Groups), ..View::default() });
    let c = session(&module(2));
    assert_eq!(c.plain_snapshot(&plain, WINDOW), Some(c.snapshot(&plain, WINDOW)));
    assert_eq!(c.plain_snapshot(&groups, WINDOW), None);
    assert_eq!(session("define void @_Z1fv() { ret void }").plain_snapshot(&plain, WINDOW), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn edits_in_utf16_units_land_where_the_editor_made_them(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[aé€😀\n]{0,5}"), 1..20),
    ) {
        let (mut session, mut text) = (session(""), Vec::<char>::new());
        for (place, length, inserted) in edits {
            let start = place.index(text.len() + 1);
            let end = text.len().min(start + length);
            let units = |end: usize| text[..end].iter().map(|it| it.len_utf16()).sum::<usize>();
            session.edit(units(start)..units(end), &inserted);
            text.splice(start..end, inserted.chars());
        }
        let shared = open_link(&session.links(&View::default(), "", None).whole.unwrap()).unwrap();
        prop_assert_eq!(shared.text, String::from_iter(text));
    }
}
