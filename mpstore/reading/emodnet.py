"""The sheets and columns of EMODnet's beach litter workbook, and the tags that hold them."""

import re

from mpstore.reading.cells import without_point_zero
from mpstore.reading.vocabulary import header_key
from mpstore.records import items

_COLUMNS = {
    # "Ammendment" is the workbook's own spelling.
    "Beaches": """BeachCode BeachName Country BeachInfoAmmendment FillingDate FillingName
        FillingPhone FillingMail FillingInstitute UrbanizationDegree ReferenceBeach BeachWidthLow
        BeachWidthHigh BeachLength BeachLatitude BeachLongitude CoordinateSystem BeachBack
        BeachBackOther BeachBackDevelopment DevelopmentDescription PositionMeasurementDate
        CurrentsDirection WindsDirection BeachOrientation BeachMaterial BeachTopography Obstacles
        Usage1 Usage1Seasonality Usage2 Usage2Seasonality Usage3 Usage3Seasonality BeachAccess
        BeachCleaningSeasonality SeasonalityMonths CleaningFrequency OtherDescription
        CleaningMethod CleaningResponsible Notes""",
    "Surveys": """BeachCode SurveyCode SurveyType DataPolicy SurveyDate Originator Collator
        ProjectCode SurveyStartLatitude SurveyStartLongitude SurveyEndLatitude SurveyEndLongitude
        CoordinateSystem SurveyLength SurveyWidth Surveyor1Name Surveyor1Phone Surveyor1Mail
        Surveyor2Name Surveyor2Phone Surveyor2Mail TownName TownDistance TownPosition
        TownPopulation WinterTourists SpringTourists SummerTourists AutumnTourists FoodOutlets
        FoodOutletsDistance FoodOutletsSeasonality SeasonalityMonths FoodOutletsPosition
        ShippingLaneDistance ShippingLaneTraffic ShippingLaneTypes ShippingLanePosition HarbourName
        HarbourDistance HarbourPosition HarbourType HarbourSize RiverName RiverDistance
        RiverPosition WasteWaterDischarges WasteWaterDistance WasteWaterPosition LitterPresence
        LastCleaning WeatherConditions WeatherConditionsOther AnimalsFound AnimalsNumber
        SurveyCircumstances SpecialEvents Notes""",
    "Animals": "SurveyCode Animal State Sex Age Entanglement EntanglementNature Comments",
    "Litter": """SurveyCode LitterReferenceList ItemCode ItemName ParameterOriginalName NoItems
        Notes""",
}
COLUMNS = frozendict({sheet: tuple(headers.split()) for sheet, headers in _COLUMNS.items()})
LIST_NAMES = frozendict({items.G: "TSG-ML", items.J: "JLIST", items.OSPAR: "OSPAR"})
# In Litter's Notes. The workbook has no other way to tell a short list from a whole one's finds.
PART_OF_LIST = "Only the items with a row were looked for"

_PERSONAL = re.compile(r"(?:Filling|Surveyor\d)(?:Name|Phone|Mail)|Notes")
_FIELDS = ("BeachCode", "Country", "BeachLatitude", "BeachLongitude", "SurveyDate", "SurveyLength")
# As earlier releases of EMODnet's tool wrote them.
_ALSO_HEADED = frozendict(
    BeachInfoAmmendment=("BeachInfoAmendment",),
    SurveyCircumstances=("Circumstances",),
    SpecialEvents=("Events",),
)


def tag_of(header: str) -> str:
    """beach_width_low for BeachWidthLow."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", header).lower()


def tag_headers(sheet: str) -> dict[str, tuple[str, ...]]:
    """By tag, its headers once the sheets are joined: those that two share name the later one."""
    shared = COLUMNS["Surveys"] if sheet == "Beaches" else ()
    return {
        tag_of(header): (
            f"{sheet}: {header}" if header in shared else header,
            *_ALSO_HEADED.get(header, ()),
        )
        for header in COLUMNS[sheet]
        if header not in _FIELDS and not _PERSONAL.fullmatch(header)
    }


def survey_code(beach: str, date: object, label: str = "") -> str:
    return f"{beach}_{date}_{label}" if label else f"{beach}_{date}"


def survey_label(code: str, beach: str, date: str) -> str:
    """What a code says besides the beach and the day."""
    usual = survey_code(beach, date)
    return "" if code == usual else code.removeprefix(f"{usual}_")


def event(survey_type: str) -> str:
    """Research, and any other type, is neither."""
    key = header_key(survey_type)
    return "clean-up" if "clean" in key else "monitoring" if "monitoring" in key else ""


def part_of_list(notes: str) -> str:
    return "yes" if PART_OF_LIST in notes else ""


def item(code: str, reference_list: str) -> str:
    """A number on another list, such as OSPAR's for 1 km, is not OSPAR's item of that number."""
    code = without_point_zero(code)
    is_other = header_key(reference_list) not in ("", "ospar", "ospar100", "ospar100m")
    return f"{reference_list}:{code}" if is_other and code.isdigit() else code
