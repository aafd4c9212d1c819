//! The price and the availability of a product, which shops often state only as data.

use super::dom::{Dom, ROOT, decode_attribute};
use super::linked_data::{Thing, each, text};
use super::metadata::meta;
use crate::document::visible::one_line;
use crate::document::writer::{Markdown, Writer};
use crate::json::Raw;

const MOST_OFFERS: usize = 256;
const LONGEST_VALUE: usize = 40;

/// What all the offers of one product come to.
#[derive(Default)]
pub struct Offer {
    lowest: Option<Price>,
    highest: Option<Price>,
    currency: Option<String>,
    /// The name that schema.org gives it, such as `InStock`.
    availability: Option<String>,
}

#[derive(Clone)]
struct Price {
    amount: f64,
    /// As the page wrote it.
    text: String,
}

impl Offer {
    /// `None` if the page offers no product, or lists several.
    pub fn of_page(dom: &Dom, things: &[Thing]) -> Option<Self> {
        let is_offered = |thing: &&Thing| !thing.offers.is_null() || !thing.variants.is_null();
        let is_product =
            |thing: &&Thing| thing.is(&["Product", "ProductGroup", "ProductModel", "Book", "Vehicle", "Car"]);
        let products = || things.iter().filter(is_offered).filter(is_product);
        // Several plug-ins of one shop may each describe the product, and each size may be a product of its own.
        let name = products().next().map_or("", |first| first.name.text());
        let stem = |name: &'_ str| name.chars().take(LONGEST_VALUE / 4).collect::<String>();
        if products().any(|other| !other.name.is_null() && stem(other.name.text()) != stem(name)) {
            return None;
        }
        let mut offer = Self::default();
        let variants = products().flat_map(|product| each(product.variants)).map(|variant| variant.get("offers"));
        let offers = products().map(|product| product.offers).chain(variants).flat_map(each);
        let offers = offers.flat_map(|offer| std::iter::once(offer).chain(each(offer.get("offers"))));
        offers.take(MOST_OFFERS).for_each(|json| offer.add(json));
        if offer.lowest.is_none() {
            offer.add_open_graph(dom);
        }
        if offer.lowest.is_none() {
            offer.add_microdata(dom);
        }
        (offer.lowest.is_some() || offer.availability.is_some()).then_some(offer)
    }

    fn add(&mut self, json: Raw) {
        let mut specification = Raw::NULL;
        let mut has_price = false;
        for (name, value) in json.members() {
            match &*name {
                "price" | "lowPrice" | "highPrice" => has_price |= self.add_price(text(value)),
                "priceCurrency" => self.currency = self.currency.take().or_else(|| text(value)),
                "availability" => self.add_availability(each(value).next().and_then(text)),
                "priceSpecification" => specification = value,
                _ => {}
            }
        }
        // A price with a type is an earlier or a recommended one.
        let current = each(specification).find(|price| price.get("priceType").is_null());
        if let Some(current) = current.filter(|_| !has_price) {
            self.add_price(text(current.get("price")));
            self.currency = self.currency.take().or_else(|| text(current.get("priceCurrency")));
        }
    }

    fn add_open_graph(&mut self, dom: &Dom) {
        let value = |names: &[&str]| Some(one_line(decode_attribute(meta(dom, names)?), LONGEST_VALUE));
        if self.add_price(value(&["product:price:amount", "og:price:amount"])) {
            self.currency = value(&["product:price:currency", "og:price:currency"]);
            self.add_availability(value(&["product:availability", "og:availability"]));
        }
    }

    /// A page with several prices in microdata is a listing.
    fn add_microdata(&mut self, dom: &Dom) {
        let holders =
            |property| dom.descendants(ROOT).filter(move |&id| dom.attribute(id, "itemprop") == Some(property));
        let value = |property| {
            let holder = holders(property).next()?;
            let source = dom.attribute(holder, "content").or_else(|| dom.attribute(holder, "href"))?;
            Some(one_line(decode_attribute(source), 2 * LONGEST_VALUE))
        };
        if holders("price").count() == 1 && self.add_price(value("price")) {
            self.currency = value("priceCurrency");
            self.add_availability(value("availability"));
        }
    }

    /// Returns whether `text` is a price. Shops write 0 where they name none.
    fn add_price(&mut self, text: Option<String>) -> bool {
        let Some(text) = text.filter(|text| text.len() <= LONGEST_VALUE) else { return false };
        let Some(amount) = amount(&text).filter(|&amount| amount > 0.0) else { return false };
        let price = Price { amount, text };
        if self.highest.as_ref().is_none_or(|highest| amount > highest.amount) {
            self.highest = Some(price.clone());
        }
        if self.lowest.as_ref().is_none_or(|lowest| amount < lowest.amount) {
            self.lowest = Some(price);
        }
        true
    }

    /// A product is in stock if any of its variants is.
    fn add_availability(&mut self, address: Option<String>) {
        let Some(name) = address.as_deref().and_then(|address| address.rsplit(['/', ':']).next()) else { return };
        if (1..=LONGEST_VALUE).contains(&name.len()) && (self.availability.is_none() || name == "InStock") {
            self.availability = Some(name.to_owned());
        }
    }

    /// A line for the price, unless `content` has the same words, and one for the availability.
    pub fn markdown(&self, content: &str) -> Markdown {
        let mut writer = Writer::new(0);
        if let Some(price) = self.price().filter(|price| self.currency.is_none() || !content.contains(price)) {
            writer.text(&format!("Price: {price}"));
            writer.line_break();
        }
        if let Some(name) = &self.availability {
            writer.text(&format!("Availability: {}", words(name)));
        }
        writer.finish()
    }

    fn price(&self) -> Option<String> {
        let lowest = self.lowest.as_ref()?;
        let mut price = lowest.text.clone();
        if let Some(highest) = self.highest.as_ref().filter(|highest| highest.amount > lowest.amount) {
            price.extend([" to ", &highest.text]);
        }
        price.extend(self.currency.iter().flat_map(|currency| [" ", currency]));
        Some(price)
    }
}

/// The value of a price such as `1,299.00` or `12,50 €`. It is only compared with others.
fn amount(price: &str) -> Option<f64> {
    let number = price.trim_matches(|c: char| !c.is_ascii_digit());
    let is_fraction = |&(_, digits): &(&str, &str)| digits.len() != "000".len();
    let (whole, fraction) = number.rsplit_once(['.', ',']).filter(is_fraction).unwrap_or((number, "0"));
    format!("{}.{fraction}", whole.replace(['.', ',', ' '], "")).parse().ok()
}

/// `OutOfStock` as `out of stock`.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        words.push(if c == '_' { ' ' } else { c.to_ascii_lowercase() });
        previous = c;
    }
    words
}
