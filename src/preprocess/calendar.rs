//! Dates and times in the forms of `__DATE__`, `__TIME__` and `__TIMESTAMP__`, in UTC.

const DAY: u64 = 24 * 60 * 60;
/// The last second with a four-digit year.
const LATEST: u64 = 253_402_300_799;
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// From the first of January 1970 on.
const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];

pub struct Moment {
    seconds: u64,
    year: u64,
    month: usize,
    day: u64,
}

impl Moment {
    pub fn new(seconds_since_1970: u64) -> Self {
        let seconds = seconds_since_1970.min(LATEST);
        let mut moment = Self { seconds, year: 1970, month: 0, day: seconds / DAY + 1 };
        while moment.day > moment.days_in_month() {
            moment.day -= moment.days_in_month();
            moment.year += u64::from(moment.month == 11);
            moment.month = (moment.month + 1) % 12;
        }
        moment
    }

    pub fn date(&self) -> String {
        format!("{} {:2} {}", MONTHS[self.month], self.day, self.year)
    }

    pub fn time(&self) -> String {
        let seconds = self.seconds % DAY;
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    pub fn timestamp(&self) -> String {
        let weekday = WEEKDAYS[(self.seconds / DAY % 7) as usize];
        format!("{weekday} {} {:2} {} {}", MONTHS[self.month], self.day, self.time(), self.year)
    }

    fn days_in_month(&self) -> u64 {
        let is_leap = self.year.is_multiple_of(if self.year.is_multiple_of(100) { 400 } else { 4 });
        [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][self.month]
    }
}
