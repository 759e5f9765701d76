# Prints the lines of abidiff's report that may break an old program. libabigail's own suppressions
# would hide every change to a type that has an allowed one.
/^'(struct|enum) / { type = $2; sub(/'/, "", type); next }

# Headings, and changes that are listed under their own type.
/^$|summary: / && !/[1-9][0-9]* Removed/ { next }
/some sub-type changes?:|return type changed:|there are data member changes:/ { next }
/underlying type .* changed|type 'typedef [A-Za-z]*' of .* changed:|reported earlier/ { next }
/type size hasn't changed|^ *[0-9]+ (enumerator (insertion|change)|data member insertion)s?:/ { next }

# An enum may gain values, which moves its count.
/^ *'[A-Za-z]*::[A-Z_]*' value / || /_COUNT' from value/ { next }

# Only the library fills these. The first is handed out singly, so it may also grow.
/', at offset / && type ~ /^Stk(Observation|Fall|Ruling|State)$/ { next }
/type size changed/ && type == "StkObservation" { next }

# A print is passed only as the end of a profile, whose size may not change.
type == "StkPrint" && (/type size changed/ || /', at offset /) { next }

{ print type ": " $0; broken = 1 }
END { exit broken }
