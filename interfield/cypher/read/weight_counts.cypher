MATCH (topic:Topic)
RETURN sum(COUNT { (topic)<-[:INTERESTED_IN]-() }), sum(COUNT { (topic)<-[:ABOUT]-() })
