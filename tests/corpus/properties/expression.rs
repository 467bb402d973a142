//! Whatever is printed about an expression reads back as the same game.

use misere::partizan::{Expression, Forms, Values};

use super::{Reached, budget};

pub fn check(data: &[u8]) -> Reached {
    let typed: Expression = str::from_utf8(data).ok()?.parse().ok()?;
    let read =
        |text: String| -> Expression { text.parse().unwrap_or_else(|error| panic!("{error}")) };
    let printed = read(typed.to_string());

    let mut values = Values::new(&budget());
    let value = values.of_expression(&typed).ok()?;
    let canonical = read(values.text(value).ok()?);
    assert_eq!(values.of_expression(&printed).ok()?, value, "{typed}");
    assert_eq!(values.of_expression(&canonical).ok()?, value, "{typed}");

    let mut forms = Forms::new(&budget());
    let form = forms.of_expression(&typed).ok()?;
    let tree = read(forms.text(form).ok()?);
    assert_eq!(forms.of_expression(&tree).ok()?, form, "{typed}");
    assert_eq!(values.of_form(&forms, form).ok()?, value, "{typed}");
    Some(())
}
